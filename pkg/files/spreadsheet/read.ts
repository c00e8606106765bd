import type { Failure } from '../../core-types';
import { PlumblineError } from '../../failure';
import { damaged, type FileContent, problem } from '../content';
import { type DateOrder, parseDate } from '../dates';
import { excessCells, gridTable, splitColumns, splitTables } from '../grid';
import type { Block } from '../block';
import { joinBlocks, squeeze } from '../plain-text';
import { dating } from '../stated-date';
import type { GridRow } from '../table';
import { readExcel } from './excel';
import { readOpenDocument } from './open-document';
import type { Sheet, Workbook } from './sheet';

const UNNAMED = /^(?:sheet|tabelle|feuille?|hoja|foglio|blad) ?\d*$|^$/i;
const MOST_NAMED = 5;

/** One document, with the tables of every sheet that can be seen. */
export function readSpreadsheet(
  name: string,
  bytes: Uint8Array,
  format: 'xlsx' | 'ods',
  order?: DateOrder,
): FileContent {
  let workbook: Workbook;
  try {
    workbook = (format === 'xlsx' ? readExcel : readOpenDocument)(name, bytes);
  } catch (error) {
    throw error instanceof PlumblineError ? error : damaged(name, 'spreadsheet', error);
  }
  const { sheets, title = '', author = '', saved = '' } = workbook;
  const hidden = leftOut(name, sheets);
  const shown = sheets
    .filter(({ isHidden }) => !isHidden)
    .map((sheet) => ({ sheet: sheet.name, rows: sheet.shownRows() }));
  const excess = excessCells(
    name,
    shown.flatMap(({ rows }) => rows),
  );
  const blocks = shown.flatMap(({ sheet, rows }) => sheetBlocks(sheet, rows, excess.length > 0));
  // A date in a row is that row's.
  const head = blocks
    .slice(0, 30)
    .filter(({ kind, row }) => kind !== 'item' || row?.cells.length === 1);
  const content = {
    title: squeeze(title) || blocks.find(({ table }) => table)?.table?.titles[0],
    ...joinBlocks(blocks),
    authors: squeeze(author).split(/; ?/).filter(Boolean),
    ...dating(head.map(({ text }) => text).join('\n'), order, parseDate(saved)),
  };
  return { content, problems: [...hidden, ...excess] };
}

function sheetBlocks(sheet: string, rows: GridRow[], isTextOnly: boolean): Block[] {
  const tables = splitTables(rows).flatMap(splitColumns);
  const blocks = tables.flatMap((table) => gridTable(table, { sheet, isTextOnly }));
  return blocks.length && !UNNAMED.test(sheet)
    ? [{ kind: 'heading', text: sheet }, ...blocks]
    : blocks;
}

/** "the hidden rows 4, 5" */
function listed(noun: string, names: string[]): string[] {
  const more = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  const some = names.slice(0, MOST_NAMED).join(', ') + more;
  return names.length ? [`${noun}${names.length > 1 ? 's' : ''} ${some}`] : [];
}

function leftOut(name: string, sheets: Sheet[]): Failure[] {
  const unhide = 'If that is evidence, unhide it and add the file again.';
  const hidden = sheets.filter((sheet) => sheet.isHidden && !sheet.isEmpty);
  const names = hidden.map((sheet) => `"${sheet.name}"`);
  const ofSheet = (sheet: Sheet): Failure[] => {
    const without = `${name}, sheet "${sheet.name}", was read without`;
    const { rows, columns } = sheet.hidden();
    const unseen = [...listed('the hidden row', rows), ...listed('the hidden column', columns)];
    return [
      ...(unseen.length ? [problem(`${without} ${unseen.join(' and ')}.`, unhide)] : []),
      ...listed('the cell', sheet.uncomputed).map((cells) =>
        problem(
          `${without} ${cells}, where a formula has no stored value.`,
          'Open the file in a spreadsheet program, recalculate it and save it.',
        ),
      ),
    ];
  };
  return [
    ...listed('the hidden sheet', names).map((list) =>
      problem(`${name} was read without ${list}.`, unhide),
    ),
    ...sheets.filter(({ isHidden }) => !isHidden).flatMap(ofSheet),
  ];
}
