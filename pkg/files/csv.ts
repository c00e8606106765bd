import Papa from 'papaparse';
import { fail } from '../failure';
import { type FileContent, problem, type ReadResult } from './content';
import type { DateOrder } from './dates';
import { joinBlocks, squeeze } from './plain-text';
import { type Entry, namesField, namesText, plainName, readEntries } from './records';
import { commonest, excessCells, headerIndex, gridTable, splitColumns, splitTables } from './grid';
import { dating } from './stated-date';
import type { GridRow } from './table';

interface Row extends GridRow {
  line: number;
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

/** A document for each row where a column holds text, or else the tables as one document. */
export function readCsv(name: string, text: string, order?: DateOrder): ReadResult | FileContent {
  const rows = parseRows(text);
  const start = namedHeaderIndex(rows);
  const header = rows[start]?.cells ?? [];
  const broken = rows.slice(0, start + 1).find(({ isBroken }) => isBroken);
  if (broken) throw fail('input', `${name}, line ${broken.line}, ${UNCLOSED}.`, QUOTING);
  const body = rows.slice(start + 1).filter(({ cells }) => cells.join('\0') !== header.join('\0'));
  const names = hasTextColumn(header, body) ? header : withProseColumn(header, body);
  if (!names) return readTables(name, rows, order);
  if (!body.length) throw fail('input', `${name} has a header but no rows.`, 'Export it again.');
  const fault = faultFinder(header, body);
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

function readTables(name: string, rows: Row[], order?: DateOrder): FileContent {
  const problems = excessCells(name, rows);
  const isTextOnly = problems.length > 0;
  for (const row of rows) row.cells = row.cells.map(squeeze);
  const blocks = splitTables(rows.filter(filled)).flatMap((table) => {
    const start = headerIndex(table);
    const fault = faultFinder(table[start]?.cells ?? [], table.slice(start + 1));
    const sound = table.filter((row, index) => {
      const cause = (index > start || row.isBroken) && fault(row);
      if (cause) problems.push(problem(`${name}, line ${row.line}, ${cause}.`, QUOTING));
      return !cause;
    });
    return splitColumns(sound).flatMap((part) => gridTable(part, { isTextOnly }));
  });
  const titles = blocks[0]?.table?.titles ?? [];
  const title = titles.find((line) => !line.startsWith('#'));
  return {
    content: { title, ...joinBlocks(blocks), ...dating(titles.join('\n'), order) },
    problems,
  };
}

function faultFinder(header: string[], body: Row[]): (row: Row) => string | undefined {
  const width = Math.max(header.length, commonest(body.map(({ cells }) => cells.length)));
  return ({ cells, isBroken }) => {
    if (isBroken) return `${UNCLOSED}, and was left out`;
    return cells.slice(width).some(Boolean)
      ? `has ${cells.length} cells under ${width} headers, and was left out`
      : undefined;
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
    rows.push({
      line,
      number: rows.length + 1,
      cells: data.map((cell) => cell.trim()),
      isBroken: data.includes(BROKEN),
      isAfterGap: rows.at(-1)?.cells.every((cell) => !cell),
    });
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
    const width = commonest(split.map((cells) => cells.length));
    return isLoneText(data[0]) && !split.flat().some(namesText)
      ? 0
      : split.filter((cells) => cells.length === width).length / data.length;
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
}

function isLoneText(cells: string[] = []): boolean {
  return cells.length === 1 && cells.some(namesText);
}

/** A header that names a column of text may stand among titles of any width. */
function namedHeaderIndex(rows: Row[]): number {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const isOneColumn = sample.every((row) => filled(row) < 2);
  const full = headerIndex(rows);
  const named = sample
    .slice(0, full + 4)
    .findIndex(
      (row, index) =>
        row.cells.some(namesText) &&
        (index <= full
          ? filled(row) > 1 || isOneColumn
          : filled(row) > filled(sample[full] as Row)),
    );
  return named >= 0 ? named : full;
}

/** Beside other data, a "body" may be a council, and "content" a percentage. */
function hasTextColumn(header: string[], body: Row[]): boolean {
  const isProse = (cell = ''): boolean => cell.length > 80 || /\S \S.*[.!?]["'”’)]?$/s.test(cell);
  const hasOnlyFields = header.every((key) => !key || namesField(key));
  return header.some((key, column) => {
    if (!namesText(key)) return false;
    if (hasOnlyFields || /text|abstract/i.test(key)) return true;
    const cells = body.flatMap(({ cells }) => cells[column] || []);
    return cells.filter(isProse).length * 2 > cells.length;
  });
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
