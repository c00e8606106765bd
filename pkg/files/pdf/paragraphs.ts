import type { Block } from '../block';
import { gridRows, tableBlocks } from '../table';
import { type Line, LIST_MARK, NUMBERING, TICK_BOX } from './lines';
import { tableAt, type TablePart } from './tables';

export interface Paragraph extends Omit<Block, 'text'> {
  lines: { text: string; page: number }[];
  size: number;
  /** Notes flow on their own. A float, such as a table or a caption, may stand inside a sentence. */
  role: 'body' | 'note' | 'float';
  /** It is the first of its column, or the last with a full line, so it may go on from or in another. */
  opensColumn: boolean;
  fillsColumn: boolean;
  /** The cells that it was written from. */
  part?: TablePart;
}

/** The type that most of a document is set in. */
export interface BodyType {
  size: number;
  font: string;
}

export const SENTENCE_END = /[.!?:。！？]["'”’»)\]]*$/;
const CAPTION = /^(?:Fig(?:ure|\.)|Table|Chart|Exhibit) ?\d+[.:]/i;

/** `noteIsOpen`: the last footnote broke off in mid-sentence. */
export function toParagraphs(
  column: Line[],
  page: number,
  body: BodyType,
  noteIsOpen = false,
): Paragraph[] {
  const lines = column.filter((line) => line.text);
  const notesFrom = startOfNotes(lines, body, noteIsOpen);
  const paragraphs: Paragraph[] = [];
  for (let start = 0; start < lines.length;) {
    const table = tableAt(lines, start);
    if (table) {
      const part = { grid: table.grid, columns: table.columns, page };
      for (const { text, ...block } of tableBlocks(gridRows(table.grid))) {
        const place = { role: 'float', opensColumn: false, fillsColumn: false } as const;
        paragraphs.push({ ...block, lines: [{ text, page }], size: 0, part, ...place });
      }
      start += table.length;
      continue;
    }
    let end = start + 1;
    while (
      end < lines.length &&
      end !== notesFrom &&
      !startsParagraph(lines, end, start) &&
      !tableAt(lines, end)
    )
      end++;
    const own = lines.slice(start, end);
    const first = own[0] as Line;
    const role = start >= notesFrom ? 'note' : CAPTION.test(first.text) ? 'float' : 'body';
    // One row is no table, but it may be the last of the page before.
    const isRow = start === 0 && own.length === 1 && first.cells.length > 1;
    paragraphs.push({
      part: isRow
        ? { grid: [first.cells.map(({ text }) => text)], columns: first.cells, page }
        : undefined,
      kind:
        LIST_MARK.test(first.text) || TICK_BOX.test(first.text)
          ? 'item'
          : role === 'body' && isHeading(own, body)
            ? 'heading'
            : NUMBERING.test(first.text)
              ? 'item'
              : 'paragraph',
      lines: own.map(({ text }, index) => ({
        text: index ? text : text.replace(LIST_MARK, ''),
        page,
      })),
      size: first.size,
      role,
      opensColumn:
        (start === 0 || start === notesFrom) && !first.marked && !LIST_MARK.test(first.text),
      fillsColumn:
        (end === lines.length || end === notesFrom) &&
        /(?:^| )[\p{Ll}\p{Lo}]|,$/u.test(own.map(({ text }) => text).join(' ')) &&
        room(lines, end - 1) < 6 * first.size,
    });
    start = end;
  }
  return paragraphs;
}

/** Small print at the foot of a column, if it has a note's mark or finishes an earlier note. */
function startOfNotes(lines: Line[], body: BodyType, noteIsOpen: boolean): number {
  const start = lines.findLastIndex((line) => line.size > 0.93 * body.size) + 1;
  const isLabelled = /^(?:\d{1,3}\.? ?\p{Lu}|[*†‡¹²³⁴-⁹])/u.test(lines[start]?.text ?? '');
  const hasMark = lines.slice(start).some((line) => line.marked);
  return hasMark || (start > 0 && (noteIsOpen || isLabelled)) ? start : lines.length;
}

/** How much more would have fitted on a line, judged by those near it. */
function room(lines: Line[], index: number): number {
  const near = lines.slice(Math.max(index - 5, 0), index + 6);
  const line = lines[index] as Line;
  return Math.max(line.left + 12 * line.size, ...near.map(({ right }) => right)) - line.right;
}

function startsParagraph(lines: Line[], index: number, start: number): boolean {
  const [above, line] = [lines[index - 1], lines[index]] as [Line, Line];
  const gap = line.y - above.y;
  const goesOn = /^\p{Ll}/u.test(line.text) && !SENTENCE_END.test(above.text);
  const differ = (a = above.size, b = line.size): boolean => Math.abs(a - b) > 0.08 * a;
  const sharesSize =
    above.runs.some((run) => run.text.length > 2 && !differ(run.size)) ||
    line.runs.some((run) => run.text.length > 2 && !differ(above.size, run.size));
  if (differ() && !sharesSize && !goesOn) return true;
  if (
    gap > 2.7 * line.size ||
    TICK_BOX.test(line.text) ||
    /[☐☑☒]$/.test(above.text) ||
    (line.marked && !goesOn) ||
    /^[^-–o]/.test(LIST_MARK.exec(line.text)?.[0] ?? '')
  )
    return true;
  const hasEnded = SENTENCE_END.test(above.text) || above.text.endsWith(';');
  const firstWord =
    ((line.right - line.left) * (line.text.split(' ')[0] ?? '').length) / line.text.length;
  const isShort = room(lines, index - 1) > firstWord + 2 * line.size;
  const isItem = (text: string): boolean =>
    [LIST_MARK, NUMBERING, TICK_BOX].some((mark) => mark.test(text));
  if (isItem(line.text) && (hasEnded || isShort || isItem(lines[start]?.text ?? ''))) return true;
  const splitsFigure = /[-−–]$/.test(above.text) && /^\d/.test(line.text);
  if (goesOn || splitsFigure || /\p{L}[-‐]$/u.test(above.text)) return false;
  if (gap > 1.25 * leading(lines, index)) return true;
  const isCentred =
    Math.abs(line.left + line.right - above.left - above.right) < 2 &&
    Math.abs(line.left - above.left) > 2;
  if (isCentred && line.font === above.font && gap < 1.3 * line.size && !hasEnded) return false;
  const isIndented = line.left - above.left > 0.6 * line.size && !isItem(above.text);
  return (
    (hasEnded && isIndented) || (isShort && !/(?:,| (?:the|of|and|an?|in|to|by))$/.test(above.text))
  );
}

/** The closest spacing among nearby lines of the same size. */
function leading(lines: Line[], index: number): number {
  const { size } = lines[index] as Line;
  const near = lines.slice(Math.max(index - 6, 0), index + 6);
  const gaps = near.slice(1).flatMap((line, above) => {
    const gap = line.y - (near[above] as Line).y;
    return line.size === size && gap > 0.9 * size ? [gap] : [];
  });
  return Math.min(...gaps);
}

function isHeading(lines: Line[], body: BodyType): boolean {
  const text = lines.map((line) => line.text).join(' ');
  if (lines.length > 3 || /[.,;]$|^\p{Ll}/u.test(text) || !/\p{L}{3}/u.test(text)) return false;
  if (lines.every((line) => line.size > 1.15 * body.size)) return true;
  const standsOut = (line: Line): boolean =>
    line.size > 0.95 * body.size && line.runs.every((run) => run.font !== body.font);
  return text.length < 70 && !/\p{L}.*\d/u.test(text) && lines.every(standsOut);
}
