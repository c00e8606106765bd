// A table that runs on to the next page is one table, under the headers of its first.
import { isFigure, isPlaceholder, isYear } from '../cells';
import { gridRows, tableBlocks } from '../table';
import type { Paragraph } from './paragraphs';
import type { TablePart } from './tables';

const CONTINUED = /^.{0,80}\bcont(?:inued|['’]?d|\.).{0,30}$/i;

export function withTablesJoined(paragraphs: Paragraph[]): Paragraph[] {
  /** For each part, all the parts of its table. */
  const tables = new Map<TablePart, TablePart[]>();
  let open: TablePart | undefined;
  for (const { part, lines } of paragraphs) {
    const isAside = !part && CONTINUED.test(lines[0]?.text ?? '');
    if (isAside || part === open) continue;
    if (part) {
      const parts = (open && goesOn(open, part) && tables.get(open)) || [];
      parts.push(part);
      tables.set(part, parts);
    }
    open = part;
  }
  const written = new Set<TablePart[]>();
  return paragraphs.flatMap((paragraph) => {
    const parts = paragraph.part && tables.get(paragraph.part);
    if (!parts || parts.length < 2) return paragraph;
    if (written.has(parts)) return [];
    written.add(parts);
    return rowsOf(parts);
  });
}

function goesOn(above: TablePart, part: TablePart): boolean {
  const [first = [], last = []] = [part.grid[0], above.grid.at(-1)];
  const linesUp =
    part.columns.length === above.columns.length &&
    part.columns.every(({ left, right }, index) => {
      const other = above.columns[index];
      return !!other && left < other.right + other.size && other.left < right + other.size;
    });
  const isLabel = (cell: string, below = ''): boolean =>
    isFigure(below) && (isYear(cell) ? !isYear(below) : !/\d/.test(cell) && !isPlaceholder(cell));
  const hasOwnHeader =
    first.join() === above.grid[0]?.join() ||
    first.some((cell, column) => column > 0 && isLabel(cell, last[column]));
  // Unticked rows are gone by now, and writing the table again would bring them back.
  const isForm = [above, part].some(({ grid }) => /[☐☑☒]|\[ ?\]/.test(grid.join()));
  return part.page === above.page + 1 && linesUp && !hasOwnHeader && !isForm;
}

function rowsOf(parts: TablePart[]): Paragraph[] {
  const pages = parts.flatMap(({ grid, page }) => gridRows(grid).map(() => page));
  const rows = parts.flatMap(({ grid }) => gridRows(grid));
  let page = pages[0] ?? 0;
  return tableBlocks(rows.map((row, number) => ({ ...row, number }))).map(
    ({ text, row, ...block }) => {
      page = pages[row?.number ?? -1] ?? page;
      return {
        ...block,
        row: row && { ...row, number: undefined },
        lines: [{ text, page }],
        size: 0,
        role: 'float',
        opensColumn: false,
        fillsColumn: false,
      };
    },
  );
}
