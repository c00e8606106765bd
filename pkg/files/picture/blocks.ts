// Recognised lines on their way into a document's text, and their places in it.
import type { PictureLine, SourceBlock, TextSpan } from '../../core-types';
import type { Paragraph } from '../pdf/paragraphs';
import type { Recognised } from './recognise';

/** As `flow` takes them. `page` counts from 0. */
export function asParagraphs({ paragraphs }: Recognised, page: number): Paragraph[] {
  return paragraphs.map((lines) => ({
    kind: 'paragraph',
    role: 'body',
    size: 1,
    opensColumn: false,
    fillsColumn: false,
    lines: lines.map(({ text }) => ({ text, page })),
  }));
}

/** The lines stand in `text` in their order, after `from`. */
export function pictureBlock(
  { paragraphs, image }: Recognised,
  text: string,
  from: number,
): SourceBlock[] {
  const [lines, doubtful]: [PictureLine[], TextSpan[]] = [[], []];
  let end = from;
  for (const line of paragraphs.flat()) {
    // The hyphen at its end may have been mended.
    const words = line.text.replace(/(?<=\p{L})[-‐]$/u, '');
    const start = text.indexOf(words, end);
    if (start < 0) throw new Error('a recognised line is missing from the text');
    end = start + words.length;
    lines.push({ start, end, frame: line.frame });
    for (const word of line.doubtful)
      doubtful.push({ start: start + word.start, end: Math.min(start + word.end, end) });
  }
  if (!lines[0]) return [];
  const { start } = lines[0];
  return [
    {
      kind: 'picture',
      start,
      end,
      lines,
      ...(doubtful.length > 0 && { doubtful }),
      ...(image && { image }),
    },
  ];
}
