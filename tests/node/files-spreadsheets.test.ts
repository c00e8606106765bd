import { expect, test } from 'vitest';
import { read, readOne, tablesOf } from '../support/files';
import { excelOf, excelRow, openCell, openDocumentOf, openRow } from '../support/spreadsheets';

const HEADER = excelRow(1, ['Town', 'Fare']);
const withCell = (cell: string, parts = {}) =>
  excelOf([{ rows: [HEADER, excelRow(2, ['York', cell])] }], parts);

test.each([
  [9, 0.256, '26%'],
  ['0.0%', 0.0855, '8.6%'],
  [3, 1234567.8, '1,234,568'],
  ['_-[$£-809]* #,##0.00_-', 1200.5, '£1,200.50'],
  ['#,##0.00\\ [$€-407]', 1200.5, '1,200.50 €'],
  ['#,##0;(#,##0)', -40, '(40)'],
  ['0.0,,&quot;m&quot;', 4_860_000, '4.9m'],
  [14, 45720, '2025-03-04'],
  ['d mmmm yyyy', 45720, '4 March 2025'],
  [14, 44258, '2025-03-04', '<workbookPr date1904="1"/>'],
  [0, 0.1 + 0.2, '0.3'],
  [0, 1234567890123, '1234567890123'],
  ['0;0;0;0;0', 7, '7'],
])('the format %j shows %d as %s', async (format, value, shown, settings = '') => {
  const own = typeof format === 'string' ? `<numFmt numFmtId="164" formatCode="${format}"/>` : '';
  const styles = `<numFmts>${own}</numFmts><cellXfs><xf/><xf numFmtId="${own ? 164 : format}"/></cellXfs>`;
  const file = withCell(`<c s="1"><v>${value}</v></c>`, { styles, settings });
  expect((await readOne('a.xlsx', file)).text).toBe(`- Town: York; Fare: ${shown}`);
});

test("struck words and a note's mark are left out of a cell", async () => {
  const run = (text: string, look = '') => `<r><rPr>${look}</rPr><t>${text}</t></r>`;
  const strings = `<si>${run('4', '<strike/>')}${run('5')}${run('1', '<vertAlign val="superscript"/>')}</si>`;
  const { text } = await readOne('a.xlsx', withCell('<c t="s"><v>0</v></c>', { strings }));
  expect(text).toBe('- Town: York; Fare: 5');
  const styles = '<fonts><font><strike/></font></fonts><cellXfs><xf/><xf fontId="0"/></cellXfs>';
  const struck = await readOne('a.xlsx', withCell('<c s="1"><v>4</v></c>', { styles }));
  expect(struck.text).not.toContain('4');
});

const EXCEL = excelOf([
  {
    name: 'Fares',
    rows: [
      excelRow(1, ['', 'Issued 4 March 2025']),
      excelRow(3, ['', 'Town', 'Fare', '', 'Margin']),
      excelRow(4, ['', '', 2024, 2025]),
      excelRow(5, ['', 'York', 4, '<c><f>C5+1</f><v>5</v></c>', 77]),
      excelRow(6, ['', 'Secret', 88, 88], 'hidden="1"'),
      excelRow(7, ['<c r="B7" t="str"><v>Hull</v></c>', 6, '<c><f>C7+1</f><v/></c>']),
    ],
    more: '<cols><col min="5" max="5" hidden="1"/></cols><mergeCell ref="B3:B4"/><mergeCell ref="C3:D3"/>',
  },
  { name: 'Draft', state: 'veryHidden', rows: [excelRow(1, ['Secret', 99])] },
  { name: 'Sheet3', rows: [HEADER, excelRow(2, ['Osk', 1])] },
]);
const COVERED = '<table:covered-table-cell/>';
const OPEN_DOCUMENT = openDocumentOf(
  `<table:table table:name="Fares"><table:table-column table:number-columns-repeated="4"/>
  <table:table-column table:visibility="collapse"/>${[
    openRow(['', 'Issued 4<text:s/>March <text:span>2025</text:span>']),
    openRow([openCell('', 'table:number-columns-repeated="16384"')]),
    openRow([
      '',
      openCell('Town', 'table:number-rows-spanned="2"'),
      openCell('Fare', 'table:number-columns-spanned="2"'),
      COVERED,
      'Margin',
    ]),
    openRow(['', COVERED, '2024', '2025']),
    openRow(['', 'York', '4', openCell('5', 'table:formula="of:=[.C5]+1"'), '77']),
    openRow(['', 'Secret', '88', '88'], 'table:visibility="filter"'),
    openRow([
      '',
      '<table:table-cell><office:annotation><text:p>Secret</text:p></office:annotation><text:p>Hull</text:p></table:table-cell>',
      openCell('', 'office:value="6"'),
      openCell('', 'table:formula="of:=[.C7]+1"'),
    ]),
    openRow([''], 'table:number-rows-repeated="1048569"'),
  ].join('')}</table:table>
  <table:table table:name="Draft" table:style-name="off">${openRow(['Secret', '99'])}</table:table>
  <table:table table:name="Sheet3">${openRow(['Town', 'Fare'])}${openRow(['Osk', '1'])}</table:table>`,
  '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>',
);

test.each([
  ['a.xlsx', EXCEL],
  ['a.ods', OPEN_DOCUMENT],
  ['misnamed.csv', EXCEL],
])('%s gives what is shown, with its address, and reports the rest', async (name, file) => {
  const { documents, problems } = await read(name, file);
  expect(documents).toMatchObject([{ date: '2025-03-04', date_from: 'stated' }]);
  expect(documents[0].text).not.toMatch(/Secret|Margin|77|88|99/);
  expect(tablesOf(documents[0])).toMatchObject([
    {
      sheet: 'Fares',
      columns: ['', 'Town', 'Fare, 2024', 'Fare, 2025'],
      rows: ['5 1=York 2=4 3=5', '7 1=Hull 2=6'],
    },
    { sheet: 'Sheet3', caption: undefined, rows: ['2 0=Osk 1=1'] },
  ]);
  expect(problems.map(({ message }) => message)).toEqual([
    `${name} was read without the hidden sheet "Draft".`,
    `${name}, sheet "Fares", was read without the hidden row 6 and the hidden column E.`,
    `${name}, sheet "Fares", was read without the cell D7, where a formula has no stored value.`,
  ]);
});

test('a 0 that only stands in for a result is no value', async () => {
  const cell = '<c><f>2+2</f><v>0</v></c>';
  expect((await readOne('a.xlsx', withCell(cell))).text).toContain('Fare: 0');
  const settings = '<calcPr fullCalcOnLoad="1"/>';
  const { documents, problems } = await read('a.xlsx', withCell(cell, { settings }));
  expect(documents[0].text).not.toContain('0');
  expect(problems[0].message).toContain('the cell B2');
});

const repeated = openRow(
  [openCell('4', 'table:number-columns-repeated="16000"')],
  'table:number-rows-repeated="1000000"',
);

test.each([
  ['a.ods', 'has more than', openDocumentOf(`<table:table>${repeated}</table:table>`)],
  ['a.ods', 'is encrypted', openDocumentOf('', '', '<manifest:encryption-data/>')],
  ['a.xlsx', 'is a damaged spreadsheet file', EXCEL.subarray(0, 400)],
  ['a.xlsx', 'is a damaged spreadsheet file', Buffer.from('Town,Fare')],
  ['a.xlsx', 'a cell lies outside its sheet', withCell('<c r="ZZZ2"><v>4</v></c>')],
  ['a.xlsx', 'has no text', excelOf([{ rows: [] }])],
])('%s is refused: %s', async (name, cause, file) => {
  await expect(read(name, file)).rejects.toThrow(cause);
});
