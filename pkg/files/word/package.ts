// A Word file is a ZIP archive of XML parts.
import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { MEGABYTE, tooDeep, tooLarge } from '../content';
import { decodeText } from '../decode';

/** Names lose their prefix, which makes Strict and Transitional OOXML the same. */
export interface Xml {
  name: string;
  attributes: Record<string, string>;
  children: Xml[];
  text: string;
}

const MAX_UNPACKED_BYTES = 200 * MEGABYTE;
const MAX_ELEMENTS = 5_000_000;
const MAX_DEPTH = 500;
const PARTS =
  /^(?:word\/(?:document|styles|numbering|footnotes|endnotes|header|footer)\d*\.xml|word\/_rels\/document\d*\.xml\.rels|docProps\/core\.xml)$/i;

export function unpackFiles(
  name: string,
  bytes: Uint8Array,
  isWanted: (path: string) => boolean,
): Record<string, Uint8Array> {
  let size = 0;
  // fflate writes no more than the size that the archive declares, so a false one gains nothing.
  return unzipSync(bytes, {
    filter: (file) => {
      if (!isWanted(file.name.replaceAll('\\', '/'))) return false;
      size += Math.max(file.originalSize, file.size);
      if (size > MAX_UNPACKED_BYTES)
        throw tooLarge(name, `its text unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB`);
      return true;
    },
  });
}

/** The parts that hold words, by file name without folder or ending. Pictures are never unpacked. */
export function unpack(name: string, bytes: Uint8Array): Map<string, Xml> {
  let elements = 0;
  const files = unpackFiles(name, bytes, (path) => PARTS.test(path));
  const count = (depth: number): void => {
    if (depth > MAX_DEPTH) throw tooDeep(name, MAX_DEPTH);
    if (++elements > MAX_ELEMENTS)
      throw tooLarge(name, `it has more than ${MAX_ELEMENTS} XML elements`);
  };
  return new Map(
    Object.entries(files).map(([path, data]) => [
      path.toLowerCase().replace(/^.*[\\/.](?=rels$)|^.*[\\/]|\.xml$/g, ''),
      parseXml(decodeText(name, data), count),
    ]),
  );
}

function parseXml(source: string, count: (depth: number) => void): Xml {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  const root: Xml = { name: '', attributes: {}, children: [], text: '' };
  const open = [root];
  const parser = new Parser(
    {
      onopentag(name, given) {
        count(open.length);
        const attributes = Object.fromEntries(
          Object.entries(given).map(([key, value]) => [local(key), value]),
        );
        const element = { name: local(name), attributes, children: [], text: '' };
        open.at(-1)?.children.push(element);
        open.push(element);
      },
      ontext: (text) => ((open.at(-1) ?? root).text += text),
      onclosetag: () => open.pop(),
    },
    { xmlMode: true },
  );
  parser.write(source);
  if (open.length > 1) throw new Error('its XML is cut short');
  return root.children[0] ?? root;
}

export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  return path.reduce((at, name) => at?.children.find((element) => element.name === name), parent);
}

export const valueOf = (parent: Xml | undefined, ...path: string[]): string | undefined =>
  child(parent, ...path)?.attributes.val;

/** The outermost elements of a name, through wrappers such as content controls. */
export function find(parent: Xml | undefined, name: string): Xml[] {
  return (parent?.children ?? []).flatMap((element) =>
    element.name === name ? [element] : find(element, name),
  );
}
