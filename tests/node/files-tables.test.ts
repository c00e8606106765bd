import { expect, test } from 'vitest';
import { pdfOf, type Printed, read, readOne, tablesOf, wordOf } from '../support/files';
import { excelOf, excelRow } from '../support/spreadsheets';

const TITLE = 'Table 1: Fares (pence)';
const NOTE = 'All figures are in cash terms.';
const GRID = [
  ['Town', '2023', '2024'],
  ['York', '40', '45'],
  ['Leeds', '', '40'],
];
const rows = (row: (cells: string[], index: number) => string) => GRID.map(row).join('\n');
const paragraph = (text: string) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const tablesIn = async (name: string, file: string | Uint8Array) =>
  tablesOf(await readOne(name, file));

test.each(
  Object.entries({
    'a.csv': `${TITLE}\n${rows((cells) => cells.join())}\n${NOTE}`,
    'a.md': `🚋 Fares rose.\n\n${TITLE}\n\n${rows((cells, index) => `|${cells.join('|')}|${index ? '' : '\n|-|-|-|'}`)}\n\n${NOTE}\n\nThey may fall.`,
    'a.html': `<table><caption>${TITLE}</caption>${rows((cells) => `<tr><td>${cells.join('<td>')}`)}</table><p>${NOTE}`,
    'a.docx': wordOf(
      `${paragraph(TITLE)}<w:tbl>${rows((cells) => `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}</w:tc>`).join('')}</w:tr>`)}</w:tbl>${paragraph(NOTE)}`,
    ),
    'a.pdf': pdfOf([
      [
        [40, 170, TITLE],
        ...GRID.flatMap((cells, row) =>
          cells.map((cell, column): Printed => [40 + 100 * column, 200 + 20 * row, cell]),
        ),
        [40, 280, NOTE],
      ],
    ]),
    'a.xlsx': excelOf([
      { rows: [[TITLE], ...GRID, [NOTE]].map((cells, index) => excelRow(index + 1, cells)) },
    ]),
  }),
)('%s gives the same table', async (name, file) => {
  const document = await readOne(name, file);
  const lines = ['Town: York; 2023: 40; 2024: 45', 'Town: Leeds; 2024: 40'];
  expect(document.text).toContain(`${TITLE}\n\n- ${lines.join('\n- ')}\n\n${NOTE}`);
  const [york, leeds] = /csv|xlsx/.test(name) ? ['3 ', '4 '] : ['', ''];
  expect(tablesOf(document)).toMatchObject([
    {
      caption: `${TITLE}\n${NOTE}`,
      columns: GRID[0],
      rows: [`${york}0=York 1=40 2=45`, `${leeds}0=Leeds 2=40`],
    },
  ]);
  const spans = document.blocks[0].rows.map(({ start, end }) => document.text.slice(start, end));
  expect(spans).toEqual(lines);
});

const TABLE = '|Town|Fare|\n|-|-|\n|York|4|';

test.each([
  [`## Fares\n\n(in millions)\n\n${TABLE}`, ['Fares\n(in millions)']],
  [`## Fares\n\nThey rose last year.\n\n${TABLE}\n\nThey cost £5m.`, [undefined]],
  [
    `${TABLE}\n\nTable 1. Fares.\n\nSource: the council, £000`,
    ['Table 1. Fares.\nSource: the council, £000'],
  ],
  [
    `Table 1: Old\n\n${TABLE}\n\nTable 2: New (£m)\n\n${TABLE}`,
    ['Table 1: Old', 'Table 2: New (£m)'],
  ],
  [`${TABLE}\n\nNote: figures in thousands\n\n${TABLE}`, ['Note: figures in thousands', undefined]],
  [`${TABLE}\n\nFares rose.\n\nSales were in millions.`, [undefined]],
])('a table takes its own title and notes: %j', async (file, captions) => {
  expect((await tablesIn('a.md', file)).map(({ caption }) => caption)).toEqual(captions);
});

test('a section ends at the next one, after its total, or at an empty row', async () => {
  const section = (name: string) => `<tr><th colspan=2>${name}`;
  const html = `<table><thead><tr><th><th>2025</thead>${section('Sales')}<tr><td>Pumps<td>5
    <tr><td>Total sales<td>5<tr><td>Net income<td>2${section('Cash')}<tr><td>Free<td>3
    ${section('Debt')}<tr><td>Bonds<td>9<tr><td><td><tr><td>Staff<td>7</table>`;
  const document = await readOne('a.html', html);
  expect(document.text).toContain('- Sales\n- Pumps; 2025: 5\n');
  expect(tablesOf(document)).toEqual([
    {
      columns: ['', '2025'],
      rows: [
        '[Sales] 0=Pumps 1=5',
        '[Sales] 0=Total sales 1=5',
        '0=Net income 1=2',
        '[Cash] 0=Free 1=3',
        '[Debt] 0=Bonds 1=9',
        '0=Staff 1=7',
      ],
    },
  ]);
});

test('a name whose figures are missing heads no section', async () => {
  expect(await tablesIn('a.csv', 'Town,Fare\nYork,4\nLeeds,\nHull,5')).toMatchObject([
    { rows: ['2 0=York 1=4', '3 0=Leeds', '4 0=Hull 1=5'] },
  ]);
});

test('a sign in a cell of its own stays with its figure', async () => {
  const html = `<table><tr><td><td colspan=3>2025<td colspan=2>Change
    <tr><td>Sales<td>$<td>612.4<td><td>5<td>%<tr><td>Loss<td>$<td>(7.1<td>)<td>2<td>%
    <tr><td>Other<td colspan=2>9<td><td>1<td>%</table>`;
  expect((await readOne('a.html', html)).text).toBe(
    '- Sales; 2025: $612.4; Change: 5%\n- Loss; 2025: $(7.1); Change: 2%\n- Other; 2025: 9; Change: 1%',
  );
});

test('a row of a form keeps the places of its ticked cells', async () => {
  const file = '|Site|Open|Shut|Note|\n|-|-|-|-|\n|Quay|☐|☒|Flood|\n|Mill|☐|☐|None|';
  expect(await tablesIn('a.md', file)).toMatchObject([{ rows: ['0=Quay 2=☒ 3=Flood'] }]);
});

test.each([
  ['an empty row', '\nTown,Injuries\nHull,7'],
  ['no gap', 'Town,Injuries\nHull,7'],
  ['other names for the same towns', 'Place,Injuries\nHull,7'],
  ['a title', 'Table 2\nPlace,Injuries\nOsk,7'],
  ['more columns', '\nPlace,Injuries,Fires\nHull,7,1\nYork,2,0\nOsk,1,1'],
])('a second table below the first has its own header: %s', async (_, second) => {
  const { text, ...document } = await readOne('a.csv', `Town,Deaths\nHull,3\nYork,4\n${second}`);
  expect(text).toContain('- Town: Hull; Deaths: 3\n- Town: York; Deaths: 4\n\n');
  expect(text).toMatch(/: (?:Hull|Osk); Injuries: 7/);
  expect(tablesOf({ text, ...document }).map(({ columns }) => columns[1])).toEqual([
    'Deaths',
    'Injuries',
  ]);
});

test('tables with the same header are told apart by their titles', async () => {
  const file = 'Deaths\nTown,2023\nHull,3\nSource: police\n\nInjuries\nTown,2023\nHull,7';
  expect(await tablesIn('a.csv', file)).toMatchObject([
    { caption: 'Deaths', rows: ['3 0=Hull 1=3'] },
    { caption: 'Injuries', rows: ['8 0=Hull 1=7'] },
  ]);
});

test('tables side by side keep their own names', async () => {
  expect(await tablesIn('a.csv', 'Town,Fare,,Ward,Seats\nYork,4,,North,9')).toMatchObject([
    { rows: ['2 0=York 1=4'] },
    { rows: ['2 3=North 4=9'] },
  ]);
});

test.each([
  'Leeds,n/a,n/a',
  'Leeds,closed,closed',
  'Leeds,1990,2010',
  '\nLeeds,1990,2010',
  '\nLeeds,-,-',
  'Town,Adult,Child',
])('the row %j starts no table', async (row) => {
  const tables = await tablesIn(
    'a.csv',
    `Town,Adult,Child\nYork,1540,2200\n${row}\nHull,1750,2300`,
  );
  expect(tables).toMatchObject([{ columns: ['Town', 'Adult', 'Child'] }]);
  expect(tables[0].rows.at(-1)).toContain('0=Hull 1=1750');
});

test.each([
  ['Hull,3,£5\nYork,4,£6', ['', '', '']],
  ['Hull,1987\nYork,2011', ['', '']],
  ['2024-01-01,5\n2024-01-02,6', ['', '']],
  ['Town,2023,2024\nYork,4,6', ['Town', '2023', '2024']],
  ['Ward,1,2,3\nVotes,40,60,50', ['Ward', '1', '2', '3']],
  ['Town,0-4,5-9\nYork,4,6', ['Town', '0-4', '5-9']],
  [
    'Town,Fare,,Zone\n,2024,2025\nNorth\nYork,4,5,A\nHull,6,7,B',
    ['Town', 'Fare, 2024', 'Fare, 2025', 'Zone'],
  ],
  ['Town,Fare,\n,-,\nYork,4,', ['Town', 'Fare']],
  ['Town,£000\nYork,4', ['Town', '£000']],
  ['body,spend\nCounty Council,400\nFire Authority,90', ['body', 'spend']],
  ['Town,Fare,\n,Adult,Child\nYork,4,2', ['Town', 'Fare, Adult', 'Fare, Child']],
])('%j has the columns %j', async (file, columns) => {
  const [table] = await tablesIn('a.csv', file);
  expect(table.columns).toEqual(columns);
  if (!columns[0]) expect(table.rows).toHaveLength(2);
});

test('a column named "body" holds the documents if it holds sentences', async () => {
  const { documents } = await read('a.csv', 'body,likes\nFares fell.,4\nTolls rose.,2');
  expect(documents.map(({ text }) => text)).toEqual(['Fares fell.', 'Tolls rose.']);
});

test('a table with too many cells is read as text, and says so', async () => {
  const row = (cell: string) => `${Array.from({ length: 100 }, (_, n) => cell + n).join()}\n`;
  const { documents, problems } = await read('a.csv', row('c') + row('4').repeat(5001));
  expect(documents[0].text.split('\n')).toHaveLength(5001);
  expect(documents[0].blocks).toBeUndefined();
  expect(problems).toMatchObject([{ message: expect.stringContaining('over 500000 cells') }]);
});
