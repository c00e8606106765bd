import { fail } from '../../failure';
import { damaged, type FileContent } from '../content';
import type { DateOrder } from '../dates';
import { flow } from '../pdf/flow';
import { dating } from '../stated-date';
import { asParagraphs, pictureBlock } from './blocks';
import { headerOf, MAX_PIXELS } from './header';
import { type Recognition, recognise } from './recognise';

/** Tesseract counts in 16 bits. */
const MAX_SIDE = 32_000;

export async function readPicture(
  name: string,
  bytes: Uint8Array,
  recognition: Recognition,
  order?: DateOrder,
): Promise<FileContent> {
  const header = headerOf(bytes);
  if (!header) throw damaged(name, 'picture', 'it is cut short');
  const { width, height } = header;
  if (width * height > MAX_PIXELS || Math.max(width, height) > MAX_SIDE)
    throw fail(
      'input',
      `${name} is too large: it has ${width} × ${height} pixels, and the limit is ${MAX_PIXELS / 1e6} million, or ${MAX_SIDE} to a side.`,
      'Crop it, or save it smaller.',
    );
  recognition.onPage?.(0, 1);
  const read = await recognise(bytes, header, recognition);
  if (!read) throw damaged(name, 'picture', 'it cannot be unpacked');
  if (!read.paragraphs.length)
    throw fail(
      'input',
      `${name} is a picture in which no words can be read.`,
      'Use a sharp, upright picture of printed English, or type its words.',
    );
  const { text } = flow(asParagraphs(read, 0), 1);
  const blocks = pictureBlock(read, text, 0);
  return { content: { text, blocks, ...dating(text, order) }, problems: [] };
}
