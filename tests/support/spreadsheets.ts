// Small .xlsx and .ods files, written from their parts so that a test shows what is in them.
import { zipOf } from './files';

/** Cells that start with "<" are given as XML. */
export function excelRow(number: number, cells: (string | number)[], attributes = ''): string {
  const written = cells.map((cell) => {
    if (typeof cell === 'number') return `<c><v>${cell}</v></c>`;
    return cell.startsWith('<') ? cell : `<c t="inlineStr"><is><t>${cell}</t></is></c>`;
  });
  return `<row r="${number}" ${attributes}>${written.join('')}</row>`;
}

export interface ExcelSheet {
  name?: string;
  state?: string;
  rows: string[];
  /** Its columns and merged cells. */
  more?: string;
}

export function excelOf(
  sheets: ExcelSheet[],
  { settings = '', styles = '', strings = '' } = {},
): Uint8Array {
  const each = (part: (sheet: ExcelSheet, id: number) => string): string =>
    sheets.map(part).join('');
  return zipOf({
    'xl/workbook.xml': `<workbook>${settings}<sheets>${each(
      ({ name = 'Sheet1', state = 'visible' }, id) =>
        `<sheet name="${name}" state="${state}" r:id="r${id}"/>`,
    )}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(
      (_, id) => `<Relationship Id="r${id}" Target="worksheets/sheet${id}.xml"/>`,
    )}</Relationships>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings}</sst>`,
    ...Object.fromEntries(
      sheets.map(({ rows, more = '' }, id) => [
        `xl/worksheets/sheet${id}.xml`,
        `<worksheet><sheetData>${rows.join('')}</sheetData>${more}</worksheet>`,
      ]),
    ),
  });
}

export const openCell = (shown: string, attributes = ''): string =>
  `<table:table-cell ${attributes}>${shown && `<text:p>${shown}</text:p>`}</table:table-cell>`;

export const openRow = (cells: string[], attributes = ''): string =>
  `<table:table-row ${attributes}>${cells.map((cell) => (cell.startsWith('<') ? cell : openCell(cell))).join('')}</table:table-row>`;

export function openDocumentOf(tables: string, styles = '', manifest = ''): Uint8Array {
  return zipOf({
    mimetype: 'application/vnd.oasis.opendocument.spreadsheet',
    'META-INF/manifest.xml': `<manifest:manifest>${manifest}</manifest:manifest>`,
    'content.xml': `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`,
  });
}
