// A draft as a Word file, with a comment on each finding.
import { strToU8, unzipSync, zipSync } from 'fflate';
import type { CommentedDraft } from '../../core-types';
import { fromBase64 } from '../base64';
import { MEGABYTE, tooLarge } from '../content';
import { readWord } from '../word/read';
import { anchorsOf } from './align';
import { readBody, withMarks } from './body';
import { addComments, bodyPath, firstFreeId, type Parts, textOf } from './parts';
import { plainParts } from './plain';
import { asUtf8 } from './xml';

const MAX_UNPACKED_BYTES = 300 * MEGABYTE;

export async function writeCommented(draft: CommentedDraft): Promise<Uint8Array<ArrayBuffer>> {
  const parts = (await originalParts(draft)) ?? plainParts(draft.text);
  if (draft.comments.length > 0) {
    const path = bodyPath(parts);
    const body = readBody(textOf(parts, path));
    const firstId = firstFreeId(parts);
    const anchors = anchorsOf(draft.text, body.text, draft.comments);
    parts[path] = strToU8(asUtf8(withMarks(body, anchors, firstId)));
    addComments(parts, body.namespace, draft.comments, firstId);
  }
  return zipSync(parts);
}

/** None if the draft has been edited since, for the copy would show words that were not checked. */
async function originalParts({ text, original }: CommentedDraft): Promise<Parts | undefined> {
  if (!original) return undefined;
  const { name } = original;
  const bytes = fromBase64(original.base64);
  const { content } = await readWord(name, bytes);
  if (content.text.trim() !== text.trim()) return undefined;
  let size = 0;
  return unzipSync(bytes, {
    filter(file) {
      size += Math.max(file.originalSize, file.size);
      if (size > MAX_UNPACKED_BYTES)
        throw tooLarge(name, `it unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB`);
      return !file.name.endsWith('/');
    },
  });
}
