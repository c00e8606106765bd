// pdf.js unpacks a stream whole and without a limit, so each is measured before it gets the file.
import { Unzlib } from 'fflate';
import { MEGABYTE, tooLarge } from '../content';

const MAX_STREAM_BYTES = 200 * MEGABYTE;
/** The most that deflate can make of one byte. */
const MAX_RATIO = 1032;
const PIECE_BYTES = 4096;
const DICTIONARY_BYTES = 4096;
/** Reading the text unpacks none of these. */
const UNREAD = /\/Subtype\s*\/Image\b|\/Type\s*\/EmbeddedFile\b/;

const latin1 = new TextDecoder('latin1');

export function refuseOversizedStreams(name: string, bytes: Uint8Array): void {
  const file = latin1.decode(bytes);
  const keyword = />>\s*stream(?:\r\n?|\n)/g;
  for (let found = keyword.exec(file); found; found = keyword.exec(file)) {
    const before = file.slice(Math.max(found.index - DICTIONARY_BYTES, 0), found.index);
    const dictionary = before.slice(before.lastIndexOf(' obj') + 1);
    const start = keyword.lastIndex;
    const end = file.indexOf('endstream', start);
    keyword.lastIndex = end < 0 ? file.length : end;
    const layers = dictionary.match(/\/Fl(?:ateDecode)?\b/g)?.length ?? 0;
    const packed = bytes.subarray(start, keyword.lastIndex);
    if (layers > 0 && !UNREAD.test(dictionary) && unpacksPastLimit(packed, layers))
      throw tooLarge(name, `a part of it unpacks to more than ${MAX_STREAM_BYTES / MEGABYTE} MB`);
  }
}

/** It only counts, and so holds a few megabytes at a time. */
function unpacksPastLimit(packed: Uint8Array, layers: number): boolean {
  if (packed.length * MAX_RATIO ** layers <= MAX_STREAM_BYTES) return false;
  let size = 0;
  const unpacker = (layer: number): ((bytes: Uint8Array) => void) => {
    const next = layer < layers ? unpacker(layer + 1) : undefined;
    const stream = new Unzlib((bytes) => {
      size += bytes.length;
      next?.(bytes);
    });
    return (bytes) => {
      for (let at = 0; at < bytes.length && size <= MAX_STREAM_BYTES; at += PIECE_BYTES)
        stream.push(bytes.subarray(at, at + PIECE_BYTES));
    };
  };
  try {
    unpacker(1)(packed);
  } catch {
    // It is damaged or encrypted, which is for pdf.js to say.
  }
  return size > MAX_STREAM_BYTES;
}
