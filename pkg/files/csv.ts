import Papa from 'papaparse';
import { fail } from '../failure';
import { type FileContent, problem, type ReadResult } from './content';
import type { DateOrder } from './dates';
import { joinBlocks, squeeze } from './plain-text';
import { type Entry, namesText, plainName, readEntries } from './records';
import { tableBlocks } from './table';

interface Row {
  line: number;
  cells: string[];
  /** It has a quote mark that is not closed, so its cells cannot be told apart. */
  isBroken: boolean;
}

const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 50;
/** A column of any name holds the documents if its cells average this many characters. */
const PROSE_CHARS = 200;
const QUOTING =
  'Put a cell that holds the separator or a quote mark between quote marks, and double the quote marks inside it.';

/** Stands for a cell that cannot be read. Decoding leaves none in a file. */
const BROKEN = '\0';
const UNCLOSED = 'has a quote mark that is not closed or not doubled';

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** A document for each row where a column holds text, or else the table as one document. */
export function readCsv(name: string, text: string, order?: DateOrder): ReadResult | FileContent {
  const rows = parseRows(text);
  const start = headerIndex(rows);
  const header = rows[start]?.cells ?? [];
  const broken = rows.slice(0, start + 1).find(({ isBroken }) => isBroken);
  if (broken) throw fail('input', `${name}, line ${broken.line}, ${UNCLOSED}.`, QUOTING);
  const body = rows.slice(start + 1).filter(({ cells }) => cells.join('\0') !== header.join('\0'));
  const width = Math.max(header.length, usualWidth(body.map(({ cells }) => cells.length)));
  const fault = ({ cells, isBroken }: Row): string | undefined => {
    if (isBroken) return `${UNCLOSED}, and was left out`;
    return cells.slice(width).some(Boolean)
      ? `has ${cells.length} cells under ${width} headers, and was left out`
      : undefined;
  };
  const names = header.some(namesText) ? header : withProseColumn(header, body);
  if (names) {
    if (!body.length) throw fail('input', `${name} has a header but no rows.`, 'Export it again.');
    const entries = body.map((row): Entry => {
      const place = `line ${row.line}`;
      const cause = fault(row);
      const fields = Object.fromEntries(
        names.map((key, column) => [key, row.cells[column]] as const).reverse(),
      );
      return cause ? { place, problem: cause } : { place, fields };
    });
    return readEntries(name, entries, `Each row needs its text. ${QUOTING}`, order);
  }
  const groups = groupLabels(rows[start - 1]?.cells ?? []);
  const above = rows.slice(0, start - groups.length).map(({ cells }) => squeeze(cells.join(' ')));
  const headerRows = groups.length + (isUnitsRow(body) ? 2 : 1);
  const grid = [...groups, header, ...body.filter((row) => !fault(row)).map(({ cells }) => cells)];
  const blocks = [
    ...above.map((line) => ({ kind: 'paragraph' as const, text: line })),
    ...tableBlocks(
      grid.map((cells) => cells.map(squeeze)),
      header.length > 1 ? headerRows : 0,
    ),
  ];
  return {
    content: { title: above.find((line) => !line.startsWith('#')), text: joinBlocks(blocks) },
    problems: body
      .filter(fault)
      .map((row) => problem(`${name}, line ${row.line}, ${fault(row)}.`, QUOTING)),
  };
}

function parseRows(file: string): Row[] {
  const declared = /^"?sep=(.)"?$/im.exec(file.slice(0, 10));
  const whole = declared ? file.slice(declared[0].length) : file;
  const delimiter = declared?.[1] ?? guessDelimiter(whole);
  const text = withSoundQuotes(whole, delimiter);
  const rows: Row[] = [];
  let [line, offset] = [1, 0];
  const add = ({ data, meta }: Papa.ParseStepResult<string[]>): void => {
    rows.push({ line, cells: data.map((cell) => cell.trim()), isBroken: data.includes(BROKEN) });
    line += text.slice(offset, meta.cursor).split('\n').length - 1;
    offset = meta.cursor;
  };
  Papa.parse<string[]>(text, { delimiter, newline: '\n', step: add });
  return rows.filter(filled);
}

/**
 * People type `a, "b, c"` and `"No" said the mayor`. Papa Parse sees a quoted cell only right after
 * the separator, and lets one that is not closed swallow the rows below.
 */
function withSoundQuotes(text: string, delimiter: string): string {
  const ends = `${delimiter.replace(/[\\\]^]/, '\\$&')}\\n`;
  const cell = `(?<=^|[${ends}]) *(?:("[^"]*(?:""[^"]*)*") *(?=$|[${ends}])|("[^${ends}]*))`;
  return text.replace(new RegExp(cell, 'g'), (_, quoted: string | undefined, typed: string) => {
    if (quoted) return quoted;
    // A tab-separated export seldom quotes its cells, so a quote mark may be just that.
    const isLiteral = delimiter === '\t' || typed.split('"').length % 2 === 1;
    return isLiteral ? `"${typed.replaceAll('"', '""')}"` : BROKEN;
  });
}

function usualWidth(widths: number[]): number {
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Papa Parse's own guess is misled by a title above the header and by decimal commas. */
function guessDelimiter(text: string): string {
  const sample = text.slice(0, 1_000_000);
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = Papa.parse<string[]>(withSoundQuotes(sample, delimiter), {
      delimiter,
      preview: SAMPLE_ROWS,
      skipEmptyLines: 'greedy',
    });
    const split = data.filter((cells) => cells.length > 1);
    if (split.slice(0, 10).some((cells) => cells.some(namesText)) && !isLoneText(data[0])) return 2;
    const width = usualWidth(split.map((cells) => cells.length));
    return isLoneText(data[0]) && !split.flat().some(namesText)
      ? 0
      : split.filter((cells) => cells.length === width).length / data.length;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

function isLoneText(cells: string[] = []): boolean {
  return cells.length === 1 && cells.some(namesText);
}

/** Titles and notes above the header fill fewer cells than it does. */
function headerIndex(rows: Row[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const width = usualWidth(sample.map(filled).filter((count) => count > 1));
  // The corner of a cross table is empty.
  const full = sample.findIndex(
    (row) => filled(row) + (row.cells[0] || width < 3 ? 0 : 1) >= width,
  );
  const named = sample
    .slice(0, Math.max(full, 0) + 4)
    .findIndex(
      (row, index) =>
        row.cells.some(namesText) &&
        (index <= full ? filled(row) > 1 || !width : filled(row) > filled(sample[full] as Row)),
    );
  return named >= 0 ? named : Math.max(full, 0);
}

/** The upper row of a two-row header, if this is one, with each label over all its columns. */
function groupLabels(cells: string[]): string[][] {
  if (cells.filter(Boolean).length < 2 || !cells.slice(2).some(Boolean)) return [];
  let label = '';
  return [cells.map((cell) => (label = cell || label))];
}

/** A first row that has no name of its own, and only words where the next has figures. */
function isUnitsRow([first, second]: Row[]): boolean {
  const isUnit = (cell: string, column: number): boolean =>
    !cell || (!/^\W*\d/.test(cell) && /\d/.test(second?.cells[column] ?? ''));
  return first !== undefined && !first.cells[0] && first.cells.every(isUnit);
}

function withProseColumn(header: string[], body: Row[]): string[] | undefined {
  const lengths = header.map((key, column) =>
    /^(?:url|link)$/.test(plainName(key))
      ? 0
      : body.reduce((sum, { cells }) => sum + (cells[column]?.length ?? 0), 0),
  );
  const longest = Math.max(...lengths);
  return longest > PROSE_CHARS * body.length
    ? header.with(lengths.indexOf(longest), 'text')
    : undefined;
}
