// The one table model: every reader gives its cells to this.
import { distinct, isAmount, isFigure, isFootnote, isLone, isUnitNote, isYear } from './cells';
import type { Block, TableHead, WrittenCell } from './block';

const MAX_TABLE_CHARS = 100_000_000;
const OPENING_SIGN = /^\(?[A-Z]{0,2}\p{Sc}\(?$|^\($/u;
const CLOSING_SIGN = /^(?:\)|%|\)%|%\))$/;
const TOTAL = /^(?:(?:sub|grand)[- ]?)?total\b/i;

/** A merged cell is given in every place that it covers. */
export interface GridRow {
  cells: string[];
  /** In a spreadsheet or a CSV file, from 1. */
  number?: number;
  /** An empty row stands above it. */
  isAfterGap?: boolean;
}

export interface TableSetting {
  /** How many rows stand above the body, titles included. Without this, it is guessed. */
  headerRows?: number;
  /** Those that the file marks as such. */
  titles?: string[];
  sheet?: string;
  /** The places of its rows and cells are not kept. */
  isTextOnly?: boolean;
}

/** The rows that are not empty. */
export const gridRows = (grid: string[][]): GridRow[] =>
  grid.flatMap((cells, index) =>
    cells.some(Boolean) ? { cells, isAfterGap: grid[index - 1]?.every((cell) => !cell) } : [],
  );

/** A table as one line a row, each cell after its column's header, so that a row can be quoted alone. */
export function tableBlocks(given: GridRow[], setting: TableSetting = {}): Block[] {
  const firstUsed = ({ cells }: GridRow): number => cells.findIndex(Boolean);
  const left = given.reduce((least, row) => Math.min(least, firstUsed(row)), Infinity);
  const rows = !left ? given : given.map((row) => ({ ...row, cells: row.cells.slice(left) }));
  const { titles, headers, body, notes } = partsOf(rows, setting.headerRows);
  const width = rows.reduce(
    (widest, { cells }) => Math.max(widest, cells.findLastIndex(Boolean) + 1),
    0,
  );
  const labels = Array.from({ length: width }, (_, column) =>
    distinct(headers.map(({ cells }) => (cells[column] ?? '').replace(/^[-–—]$/, ''))).join(', '),
  );
  // What was only guessed to be a header may be content, and no row would repeat it.
  const overNothing = (_: string, column: number): boolean =>
    !body.some(({ cells }) => cells[column]);
  const unused = setting.headerRows === undefined ? distinct(labels.filter(overNothing)) : [];
  const above = distinct([...(setting.titles ?? []), ...titles.map(wording)]);
  const table: TableHead = {
    titles: above,
    sheet: setting.sheet,
    columns: rows.length ? [...Array<string>(left).fill(''), ...labels] : [],
  };
  const write = rowWriter(headers.length ? labels : undefined, left);
  const sections = sectionRows(body);
  let length = 0;
  let section: GridRow | undefined;
  const item = (row: GridRow, index: number): Block => {
    if (sections.has(row)) return { kind: 'item', text: wording((section = row)), table };
    const previous = body[index - 1];
    if (previous !== section && (row.isAfterGap || isTotal(previous))) section = undefined;
    const cells = write(withSigns(row.cells, labels));
    const text = cells.map(({ lead, value }) => lead + value).join('');
    if ((length += text.length) > MAX_TABLE_CHARS)
      throw new Error(`with its headers repeated, a table has over ${MAX_TABLE_CHARS} characters`);
    if (setting.isTextOnly) return { kind: 'item', text, table };
    const place = { number: row.number, section: section && wording(section) };
    return { kind: 'item', text, table, row: { ...place, cells } };
  };
  const paragraph = (text: string): Block => ({ kind: 'paragraph', text });
  return [
    ...[...above, ...unused].map((text) => ({ ...paragraph(text), table })),
    ...body.map(item),
    ...notes.map(wording).map(paragraph),
  ];
}

const wording = ({ cells }: GridRow): string => distinct(cells).join(' ');
const isTotal = (row?: GridRow): boolean => TOTAL.test(row?.cells[0] ?? '');
const isMerged = ({ cells }: GridRow): boolean => Boolean(cells[1]) && cells[0] === cells[1];

function partsOf(
  rows: GridRow[],
  headerRows?: number,
): Record<'titles' | 'headers' | 'body' | 'notes', GridRow[]> {
  const isFull = ({ cells }: GridRow): boolean => !isLone(cells);
  if (!rows.some(isFull)) return { titles: [], headers: [], body: rows, notes: [] };
  // A label over the columns of figures alone is a header, and not a title.
  const top = rows.findIndex(
    (row, index) => isFull(row) || (!row.cells[0] && index < (headerRows ?? 0)),
  );
  let start = Math.max(headerRows ?? top + guessHeaderRows(rows.slice(top)), top);
  if (start >= rows.length) start = top;
  // The first subheading is often marked up as a header, though it heads only its own rows.
  const isSubheading = (row: GridRow): boolean =>
    !isFull(row) && Boolean(row.cells[0]) && !isUnitNote(wording(row));
  while (start > top && isSubheading(rows[start - 1] as GridRow)) start--;
  let end = Math.max(rows.findLastIndex(isFull) + 1, start);
  const isNote = (row: GridRow): boolean =>
    Boolean(row.isAfterGap) ||
    isMerged(row) ||
    isFootnote(wording(row)) ||
    isUnitNote(wording(row)) ||
    wording(row).split(' ').length > 5;
  while (end < rows.length && !isNote(rows[end] as GridRow)) end++;
  return {
    titles: rows.slice(0, top),
    headers: rows.slice(top, start),
    body: rows.slice(start, end),
    notes: rows.slice(end),
  };
}

function guessHeaderRows([top, second]: GridRow[]): number {
  const first = top?.cells ?? [];
  const isLabel = (cell: string): boolean => cell.length < 80 && (isYear(cell) || !isFigure(cell));
  // Two columns are as often names with their values, which have no header.
  const isPairs =
    first.length === 2 && (first[0]?.endsWith(':') || /^\P{L}*\d/u.test(first[1] ?? ''));
  return second && first.every(isLabel) && !isPairs ? 1 : 0;
}

/** A name with nothing beside it may be a row whose figures are missing, so it needs a further sign. */
function sectionRows(body: GridRow[]): Set<GridRow> {
  const isBare = (row?: GridRow): boolean => Boolean(row?.cells[0] && isLone(row.cells));
  if (body.every(isBare)) return new Set();
  const opensWithOne = isBare(body[0]) && body.filter(isBare).length > 1;
  return new Set(
    body.filter(
      (row, index) =>
        isBare(row) &&
        (isMerged(row) ||
          opensWithOne ||
          row.isAfterGap ||
          wording(row).endsWith(':') ||
          isTotal(body[index - 1]) ||
          (index === 0 && body.some(isTotal))),
    ),
  );
}

/** Accounts give "$", ")" and "%" cells of their own, under the header of their figure. */
function withSigns(given: string[], labels: string[]): string[] {
  const row = [...given];
  for (let column = 0; column < row.length; column++) {
    const fits = (at: number, sign: RegExp): boolean =>
      sign.test(row[at] ?? '') && (!labels[at] || !labels[column] || labels[at] === labels[column]);
    const first = fits(column - 1, OPENING_SIGN) ? column - 1 : column;
    const last = fits(column + 1, CLOSING_SIGN) ? column + 1 : column;
    if (first === last || !isAmount(row[column] ?? '')) continue;
    // The header may stand over the sign, with none over the figure.
    const place = [column, first, last].find((at) => labels[at]) ?? column;
    const figure = row.slice(first, last + 1).join('');
    row.fill('', first, last + 1)[place] = figure;
  }
  return row;
}

function rowWriter(labels: string[] | undefined, left: number): (row: string[]) => WrittenCell[] {
  const bare = (label: string): string => label.replace(/\s*:$/, '');
  // Made once, since a table may have millions of cells.
  const leads = (labels ?? []).map((label) => (label ? `; ${bare(label)}: ` : '; '));
  return (row) => {
    const [first, second] = row;
    if (!labels && first && second && !row.slice(2).some(Boolean))
      return [
        { column: left, lead: '', value: bare(first) },
        { column: left + 1, lead: ': ', value: second },
      ];
    const cells: WrittenCell[] = [];
    row.forEach((value, column) => {
      const label = labels?.[column];
      const isMerged = value === row[column - 1] && label === labels?.[column - 1];
      if (!value || (isMerged && (label || !isFigure(value)))) return;
      const lead = (label !== value && leads[column]) || '; ';
      cells.push({ column: left + column, lead: cells.length ? lead : lead.slice(2), value });
    });
    return cells;
  };
}
