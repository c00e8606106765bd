import type { SourceBlock } from '../../core-types';
import { leadIn } from '../plain-text';
import { type PlacedBlock, structureOf } from '../structure';
import { withTablesJoined } from './long-tables';
import { type Paragraph, SENTENCE_END } from './paragraphs';

/** How many headings, labels and the like may stand between the halves of a sentence. */
const MAX_INTERRUPTIONS = 40;

const COMPOUND_HEAD =
  /^(?:.|high|low|long|short|well|self|half|full|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)$/;

const firstPage = (paragraph: Paragraph): number => paragraph.lines[0]?.page ?? 0;
const lastPage = (paragraph: Paragraph): number => paragraph.lines.at(-1)?.page ?? 0;

/** The text of a document's paragraphs, with sentences rejoined across columns and pages. */
export function flow(
  pieces: Paragraph[],
  pageCount: number,
): { text: string; page_starts: number[]; blocks: SourceBlock[] } {
  const notes = rejoin(pieces.filter(({ role }) => role === 'note'));
  const rest = rejoin(withTablesJoined(pieces.filter(({ role }) => role !== 'note')));
  // A page's notes stand before the paragraph that runs on to the next, so they keep their page.
  const paragraphs: Paragraph[] = [];
  for (const paragraph of rest) {
    while (
      notes[0] &&
      firstPage(notes[0]) < Math.min(lastPage(paragraph), firstPage(paragraph) + 1)
    )
      paragraphs.push(notes.shift() as Paragraph);
    paragraphs.push(paragraph);
  }
  const joinLines = lineJoiner(pieces);
  const parts: string[] = [];
  const page_starts = [0];
  let length = 0;
  const placed: PlacedBlock[] = [];
  [...paragraphs, ...notes].forEach(({ lines, ...block }) => {
    const lead = leadIn({ ...block, text: '' }, placed.at(-1));
    const [start, firstPart] = [length + lead.length, parts.length];
    lines.forEach(({ text, page }, number) => {
      const next = lines[number + 1];
      const part = (number ? '' : lead) + (next ? joinLines(text, next.text) : text);
      while (page_starts.length <= page) page_starts.push(length + part.search(/[^\n]|$/));
      parts.push(part);
      length += part.length;
    });
    placed.push({ ...block, start, text: parts.slice(firstPart).join('').slice(lead.length) });
  });
  while (page_starts.length < pageCount) page_starts.push(length);
  return { text: parts.join(''), page_starts, blocks: structureOf(placed) };
}

function rejoin(pieces: Paragraph[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let open: Paragraph | undefined;
  let interruptions = 0;
  for (const piece of pieces) {
    if (open && (interruptions > MAX_INTERRUPTIONS || firstPage(piece) > lastPage(open) + 3))
      open = undefined;
    const isAlike =
      open && piece.role !== 'float' && Math.abs(piece.size - open.size) < 0.05 * open.size;
    const startsLow = /^\p{Ll}/u.test(piece.lines[0]?.text ?? '');
    let current = piece;
    if (
      open &&
      isAlike &&
      (startsLow ||
        (open.fillsColumn &&
          piece.kind === 'paragraph' &&
          (piece.opensColumn || interruptions > 0)))
    ) {
      open.lines.push(...piece.lines);
      open.fillsColumn = piece.fillsColumn;
      current = open;
    } else {
      paragraphs.push(piece);
      if (piece.role === 'float') continue;
      if (open?.fillsColumn && !isAlike && piece.size < open.size) {
        interruptions++;
        continue;
      }
    }
    const hasEnded = SENTENCE_END.test(current.lines.at(-1)?.text ?? '');
    open = current.kind === 'heading' || hasEnded ? undefined : current;
    interruptions = 0;
  }
  return paragraphs;
}

/** Gives a line as it stands before the next. The document's own words tell which hyphens to keep. */
function lineJoiner(paragraphs: Paragraph[]): (line: string, next: string) => string {
  const words = new Set<string>();
  for (const { lines } of paragraphs) {
    const whole = lines
      .map(({ text }) => text.toLowerCase())
      .join('\n')
      .replace(/(?<!\p{L})\p{L}+[-‐]\n\p{L}+/gu, ' ');
    for (const [word] of whole.matchAll(/\p{L}+/gu)) words.add(word);
    for (const [, pair = ''] of whole.matchAll(/(?<!\p{L})(?=(\p{L}+-\p{L}+))/gu)) words.add(pair);
  }
  return (line, next) => {
    // After a figure it is a dash between two, and otherwise the sign of the next.
    if (/(?<![\d%]) [-−]$/.test(line) && /^\d/.test(next)) return line;
    if (/\S[-‐–—/@]$|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}，。、]$/u.exec(line) === null)
      return `${line} `;
    const head = /(?<!\p{L})(\p{L}+)[-‐]$/u.exec(line)?.[1]?.toLowerCase();
    const tail = /^\p{L}+/u.exec(next)?.[0];
    if (!head || !tail) return line;
    if (words.has(head + tail.toLowerCase())) return line.slice(0, -1);
    if (tail === 'and' || tail === 'or') return `${line} `;
    const areWords =
      (COMPOUND_HEAD.test(head) && tail.length > 3) ||
      (head.length > 3 && tail.length > 2 && words.has(head) && words.has(tail));
    return /^\p{Lu}/u.test(tail) || words.has(`${head}-${tail}`) || areWords
      ? line
      : line.slice(0, -1);
  };
}
