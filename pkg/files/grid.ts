// A spreadsheet or a CSV file does not mark its tables, so they are found by the look of its rows.
import type { Failure } from '../core-types';
import { distinct, isAmount, isFootnote, isLone, isPlaceholder, isUnitNote, isYear } from './cells';
import { problem } from './content';
import type { Block } from './block';
import { type GridRow, tableBlocks, type TableSetting } from './table';

/** A library holds every cell's place in memory, and exports a document as one line. */
const MAX_CELLS = 500_000;
const SAMPLE_ROWS = 50;
/** How far below a header its first figures may stand. */
const HEADER_REACH = 4;

const filled = ({ cells }: GridRow): number => (isLone(cells) ? 1 : cells.filter(Boolean).length);
const isData = (cell = ''): boolean => isAmount(cell) && !isYear(cell);
const hasData = ({ cells }: GridRow): boolean => cells.some(isData);
const isSame = (a: GridRow, b?: GridRow): boolean =>
  distinct(a.cells).join('\0') === distinct(b?.cells ?? []).join('\0');

export function commonest(counts: number[]): number {
  const times = new Map<number, number>();
  for (const count of counts) times.set(count, (times.get(count) ?? 0) + 1);
  return [...times].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Says that a file's tables must be read as text alone, if they must. */
export function excessCells(name: string, rows: GridRow[]): Failure[] {
  if (rows.reduce((count, row) => count + filled(row), 0) <= MAX_CELLS) return [];
  const message = `${name} has over ${MAX_CELLS} cells, so its tables were read as text alone.`;
  return [
    problem(message, 'To have figures compared by row and column, split it into smaller files.'),
  ];
}

/** Titles and notes above the header fill fewer cells than it does. */
export function headerIndex(rows: GridRow[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const width = commonest(sample.map(filled).filter((count) => count > 1));
  const left = Math.min(...sample.map(({ cells }) => cells.findIndex(Boolean)));
  // The corner of a cross table is empty.
  const corner = (row: GridRow): number => (row.cells[left] || width < 3 ? 0 : 1);
  const full = sample.findIndex((row) => filled(row) + corner(row) >= width);
  if (full < 1 || !lacksHeader(sample.slice(full))) return Math.max(full, 0);
  // A header may leave some columns unnamed, and a subheading may stand under it.
  const above = sample.findLastIndex((row, index) => index < full && filled(row) > 1);
  const isHeader = above >= 0 && full - above < HEADER_REACH && !hasData(sample[above] as GridRow);
  return isHeader ? above : full;
}

/** The rows of each table, with its titles and notes. */
export function splitTables<Row extends GridRow>(rows: Row[]): Row[][] {
  const tables: Row[][] = [];
  let start = 0;
  let header: Row | undefined;
  /** The last row of the table so far, but for notes. */
  let last = -1;
  let names = new Set<string | undefined>();
  rows.forEach((row, index) => {
    if (filled(row) < 2) return;
    const above = rows[last];
    const between = rows.slice(last + 1, index + 1);
    const below = rows.slice(index + 1, index + 1 + HEADER_REACH);
    if (above && above !== header && isNewHeader(row, { header, above, between, below, names })) {
      // Its notes, and what stands close under it, belong to the first table.
      const gap = between.findIndex(({ isAfterGap }) => isAfterGap);
      let cut = last + 1 + Math.max(gap, 0);
      while (cut < index && isFootnote(rows[cut]?.cells.find(Boolean) ?? '')) cut++;
      tables.push(rows.slice(start, cut));
      [start, header, names] = [cut, undefined, new Set()];
    }
    header ??= row;
    names.add(row.cells.find(Boolean));
    last = index;
  });
  return [...tables, rows.slice(start)];
}

/** Tables that stand side by side have an empty column between them, and each has its own names. */
export function splitColumns(rows: GridRow[]): GridRow[][] {
  const sample = rows.slice(0, SAMPLE_ROWS).filter((row) => filled(row) > 1);
  const width = Math.max(...sample.map(({ cells }) => cells.length));
  const holds = (column: number, test: (cell: string) => boolean): boolean =>
    sample.some(({ cells }) => test(cells[column] ?? ''));
  const figures = Array.from({ length: Math.max(width, 0) }, (_, column) => holds(column, isData));
  const [first, last] = [figures.indexOf(true), figures.lastIndexOf(true)];
  const cut = figures.findIndex(
    (hasFigures, column) =>
      column > first + 1 &&
      column < last &&
      !hasFigures &&
      !holds(column - 1, Boolean) &&
      sample.filter(({ cells }) => !isPlaceholder(cells[column] ?? '')).length > 1,
  );
  if (cut < 0) return [rows];
  const side = (isIn: (column: number) => boolean): GridRow[] =>
    rows
      .map((row) => ({ ...row, cells: row.cells.map((cell, at) => (isIn(at) ? cell : '')) }))
      .filter(({ cells }) => cells.some(Boolean));
  const right = splitColumns(side((column) => column >= cut));
  return [side((column) => column < cut), ...right].flatMap(splitTables);
}

interface Surroundings {
  header?: GridRow;
  above: GridRow;
  /** The lone rows since `above`, and the row itself. */
  between: GridRow[];
  below: GridRow[];
  /** The first cells of the table so far. */
  names: Set<string | undefined>;
}

function isNewHeader(
  row: GridRow,
  { header, above, between, below, names }: Surroundings,
): boolean {
  if (hasData(row) || !below.length) return false;
  const isTitled = between.length > 1;
  const isApart = between.some(({ isAfterGap }) => isAfterGap);
  if (isSame(row, header)) return isTitled;
  const [name, ...labels] = row.cells.filter(Boolean);
  if (labels.every(isPlaceholder)) return false;
  const repeatsCorner = name === header?.cells.find(Boolean);
  const figures = below.find(hasData);
  if (!hasData(above))
    return isApart && (repeatsCorner || (!!figures && !lacksHeader([row, figures])));
  const overFigures = row.cells.filter(
    (cell, column) => cell && isData((figures ?? above).cells[column]),
  );
  if (!overFigures.length) return isApart && filled(row) !== filled(above);
  if (repeatsCorner) return true;
  // Among counts of four digits, one may look like a year.
  const isCount = (cell: string, column: number): boolean =>
    isYear(cell) && /^\d{4}$/.test(above.cells[column] ?? '');
  if (row.cells.some(isCount)) return false;
  if (isApart) return true;
  if (overFigures.every(isAmount) && !isTitled) return false;
  return (
    !overFigures.some(isPlaceholder) &&
    (isTitled || distinct(overFigures).length > 1 || names.has(figures?.cells.find(Boolean)))
  );
}

/** The first row is of a kind with those below it. */
function lacksHeader([first, ...rest]: GridRow[]): boolean {
  const below = rest.slice(0, SAMPLE_ROWS).filter((row) => filled(row) > 1);
  const cells = first?.cells ?? [];
  const under = (column: number): string[] =>
    below.map((row) => row.cells[column] ?? '').filter((cell) => !isPlaceholder(cell));
  const isLabel = (cell: string, column: number): boolean =>
    !isPlaceholder(cell) && !isAmount(cell) && under(column).some(isAmount);
  const isValue = (cell: string, column: number): boolean =>
    isData(cell) || (isYear(cell) && under(column).length > 0 && under(column).every(isYear));
  const hasCorner = cells.findIndex(Boolean) <= (below[0]?.cells.findIndex(Boolean) ?? Infinity);
  // Such as the wards 1, 2 and 3.
  const counts = cells.filter(isAmount).map(Number);
  const isSeries = counts.length > 2 && counts.every((count, at) => count - at === counts[0]);
  return hasCorner && !isSeries && cells.some(isValue) && !cells.some(isLabel);
}

/** The blocks of one of the tables that `splitTables` gave. */
export function gridTable(
  rows: GridRow[],
  setting: Pick<TableSetting, 'sheet' | 'isTextOnly'>,
): Block[] {
  const start = headerIndex(rows);
  const [header, ...rest] = rows.slice(start);
  if (!header) return [];
  const isHeaded = filled(header) > 1 && !lacksHeader(rows.slice(start));
  const body = isHeaded ? rest.filter((row) => !isSame(row, header)) : [header, ...rest];
  const groups = isHeaded ? groupLabels(rows.slice(0, start), header) : [];
  const headers = isHeaded ? [...groups, header] : [];
  const lower = isHeaded ? lowerHeaderRows(header, body) : 0;
  if (lower && isUpperRow(header, body[0] as GridRow))
    headers.splice(
      -1,
      1,
      spread(header, Math.max(header.cells.length, body[0]?.cells.length ?? 0)),
    );
  const titles = rows.slice(0, start - groups.length).map(({ cells }) => distinct(cells).join(' '));
  return tableBlocks([...headers, ...body], {
    headerRows: headers.length + lower,
    titles,
    ...setting,
  });
}

/** Each label over all its columns. */
function spread(row: GridRow, width: number): GridRow {
  let label = '';
  const cells = Array.from({ length: width }, (_, column) => (label = row.cells[column] || label));
  return { ...row, cells };
}

/** The upper row of a two-row header, if one stands right above it. */
function groupLabels(above: GridRow[], header: GridRow): GridRow[] {
  const row = above.at(-1);
  if (!row || header.isAfterGap) return [];
  const left = header.cells.findIndex(Boolean);
  const isMergedOverFigures = row.cells.findIndex(Boolean) > left && row.cells.filter(Boolean)[1];
  if (filled(row) < 2) return isMergedOverFigures ? [row] : [];
  return row.cells.slice(2).some(Boolean)
    ? [spread(row, Math.max(row.cells.length, header.cells.length))]
    : [];
}

/** It leaves a column unnamed that the row below names. */
const isUpperRow = (upper: GridRow, lower: GridRow): boolean =>
  lower.cells.some((cell, column) => cell && !upper.cells[column]);

/** Rows of units or of further labels: they have no name of their own, and no figures. */
function lowerHeaderRows(header: GridRow, body: GridRow[]): number {
  const figures = body.slice(0, HEADER_REACH + 1).find(hasData);
  if (!figures) return 0;
  const left = Math.min(header.cells.findIndex(Boolean), figures.cells.findIndex(Boolean));
  const isLabels = ({ cells }: GridRow): boolean =>
    (!cells[left] || cells[left] === header.cells[left] || isUnitNote(cells[left])) &&
    cells.some((cell, column) => cell && isAmount(figures.cells[column] ?? ''));
  return body.findIndex((row) => row === figures || !isLabels(row));
}
