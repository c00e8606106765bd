import type { Block } from './plain-text';

const MAX_TABLE_CHARS = 100_000_000;

const isFigure = (cell: string): boolean => /\d/.test(cell) && !/\p{L}/u.test(cell);
const isYear = (cell: string): boolean => /^(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?$/.test(cell);
const filled = (row: string[]): string[] => [...new Set(row.filter(Boolean))];

/**
 * A table as one line a row, each cell after its column's header, so that a row can be quoted alone.
 * A merged cell is given in every place that it covers. Without `headerRows`, the header is guessed.
 */
export function tableBlocks(grid: string[][], headerRows?: number): Block[] {
  const rows = grid.filter((row) => row.some(Boolean));
  const titles = headerRows === undefined ? titleRows(rows) : 0;
  const start = titles + (headerRows ?? guessHeaderRows(rows.slice(titles)));
  const headers = start < rows.length ? rows.slice(titles, start) : [];
  const width = headers.reduce((widest, row) => Math.max(widest, row.length), 0);
  const labels = Array.from({ length: width }, (_, column) =>
    filled(headers.map((row) => row[column] ?? '')).join(', '),
  );
  const body = rows.slice(titles + headers.length);
  // What was only guessed to be a header may be content, and no row would repeat it.
  const overNothing = (_: string, column: number): boolean => !body.some((row) => row[column]);
  const unused = headerRows === undefined ? filled(labels.filter(overNothing)) : [];
  const above = [...rows.slice(0, titles), ...unused.map((label) => [label])];
  let length = 0;
  const item = (row: string[]): Block => {
    const text = rowText(row, labels);
    if ((length += text.length) > MAX_TABLE_CHARS)
      throw new Error(`with its headers repeated, a table has over ${MAX_TABLE_CHARS} characters`);
    return { kind: 'item', text };
  };
  return [
    ...above.map((row): Block => ({ kind: 'paragraph', text: rowText(row, []) })),
    ...body.map(item),
  ];
}

function titleRows(rows: string[][]): number {
  const firstFull = rows.findIndex((row) => filled(row).length > 1);
  return Math.max(firstFull, 0);
}

function guessHeaderRows([first = [], second]: string[][]): number {
  const isLabel = (cell: string): boolean => cell.length < 80 && (isYear(cell) || !isFigure(cell));
  // Two columns are as often names with their values, which have no header.
  const isPairs =
    first.length === 2 && (first[0]?.endsWith(':') || /^\P{L}*\d/u.test(first[1] ?? ''));
  return second && filled(first).length > 1 && first.every(isLabel) && !isPairs ? 1 : 0;
}

function rowText(row: string[], labels: string[]): string {
  const [first = ''] = row;
  if (row.length > 1 && !isFigure(first) && row.every((cell) => cell === first)) return first;
  const label = (text: string): string => `${text.replace(/\s*:$/, '')}: `;
  if (!labels.length && row.length === 2 && first && row[1]) return label(first) + row[1];
  const cells = row.map((cell, column) => {
    const header = labels[column];
    return cell && header && header !== cell ? label(header) + cell : cell;
  });
  return cells
    .filter((cell, column) => cell && (cell !== cells[column - 1] || isFigure(cell)))
    .join('; ');
}
