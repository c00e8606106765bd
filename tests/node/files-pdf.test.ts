import { expect, test } from 'vitest';
import {
  column,
  paintedPdf,
  pdfOf,
  pdfStream,
  printed,
  type Printed,
  read,
  readOne,
} from '../support/files';

const textOf = async (...pages: Printed[][]) => (await readOne('a.pdf', pdfOf(pages))).text;

test('three columns under a title are read in order, and hyphens are mended', async () => {
  const text = await textOf([
    [40, 120, 'Harbour traffic in the year of the storm', 20],
    ...column(40, 150, [
      'The harbour took in more',
      'ships than ever, and the',
      'pilots logged a consider-',
    ]),
    ...column(220, 150, [
      'able rise in the deep-sea',
      'trade. Most of that deep-',
      'sea trade came in during',
    ]),
    ...column(400, 150, [
      'the autumn, after the new',
      'channel had been dredged',
      'to a depth of 14 metres.',
    ]),
  ]);
  expect(text).toBe(
    '## Harbour traffic in the year of the storm\n\nThe harbour took in more ships than ever, and the pilots logged a considerable rise in the deep-sea trade. Most of that deep-sea trade came in during the autumn, after the new channel had been dredged to a depth of 14 metres.',
  );
});

test('a sentence runs on past a footnote, a page number and a running header', async () => {
  const furniture = (page: number): Printed[] => [
    [40, 40, 'Harbour Board annual report'],
    [300, 760, `Page ${page} of 2`],
  ];
  const { text, page_starts } = await readOne(
    'a.pdf',
    pdfOf([
      [
        ...furniture(1),
        [40, 600, 'The board employed 52'],
        [166, 596, '1', 6],
        [175, 600, 'pilots in that year,'],
        [40, 612, 'and the longest-serving of them was Captain'],
        [40, 697, '1', 5],
        [44, 700, 'Apprentices are not counted.', 8],
      ],
      [...furniture(2), ...column(40, 120, ['Okafor, who joined the service in 1988.'])],
    ]),
  );
  expect(text).toBe(
    'Apprentices are not counted.\n\nThe board employed 52 pilots in that year, and the longest-serving of them was Captain Okafor, who joined the service in 1988.',
  );
  expect(page_starts).toEqual([0, text.indexOf('Okafor')]);
});

test('a table is read by rows, each with its headers', async () => {
  const text = await textOf([
    ...column(40, 200, ['Body', 'Northern Harbour Board', 'Southern Harbour Board']),
    ...column(220, 200, ['Seat', 'Saltmarsh Custom House', 'Ammer Quay Exchange']),
    ...column(400, 200, ['Ships', '1,200', '950']),
  ]);
  expect(text).toBe(
    '- Body: Northern Harbour Board; Seat: Saltmarsh Custom House; Ships: 1,200\n- Body: Southern Harbour Board; Seat: Ammer Quay Exchange; Ships: 950',
  );
});

test('metadata is read, whatever the file is called, and the bytes stay usable', async () => {
  const info =
    '/Info << /Title (Tolls) /Author (A. Reed; B. Shah) /CreationDate (D:20240305120000Z) >>';
  const bytes = pdfOf([[[40, 200, 'Tolls rose.']]], info);
  expect(await readOne('download', bytes)).toMatchObject({
    title: 'Tolls',
    authors: ['A. Reed', 'B. Shah'],
    date: '2024-03-05',
    date_from: 'saved',
  });
  expect(bytes.length).toBeGreaterThan(0);
});

const zeros = `<${'00'.repeat(32)}>`;
test.each([
  ['has no text that can be read: it looks like a scan', pdfOf([[]])],
  [
    'is encrypted',
    pdfOf(
      [[]],
      `/ID [${zeros} ${zeros}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${zeros} /U ${zeros} >>`,
    ),
  ],
  ['is a damaged PDF file', pdfOf([[]]).subarray(0, 60)],
  ['is a damaged PDF file', 'Access denied'],
  ['is empty', ''],
])('%#: a.pdf %s', async (cause, bytes) => {
  await expect(read('a.pdf', bytes)).rejects.toThrow(`a.pdf ${cause}`);
});

test('scanned pages among others are reported', async () => {
  const { documents, problems } = await read('a.pdf', pdfOf([[], [], [[40, 200, 'Tolls rose.']]]));
  expect(documents[0].page_starts).toEqual([0, 0, 0]);
  expect(problems[0].message).toContain('2 of the 3 pages of a.pdf have no text');
});

test('every page that is a scan is named, stamped or not, and a blank one is not', async () => {
  const scan = 'q 612 0 0 792 0 0 cm /P Do Q';
  const stamped = (page: number) => `${scan} ${printed([40, 400, `Released as exhibit ${page}`])}`;
  const typed = printed([40, 200, 'Tolls rose.']);
  const parts = {
    resources: '/XObject << /P 4 0 R >>',
    objects: [
      pdfStream(
        '',
        '/Subtype /Image /Width 2550 /Height 3300 /BitsPerComponent 1 /ColorSpace /DeviceGray',
      ),
    ],
  };
  const unread = async (...pages: string[]) =>
    (await read('a.pdf', paintedPdf(pages, parts))).problems.map(({ message }) => message);
  expect(
    await unread(typed, scan, typed, 'q Q', stamped(1), scan, scan, typed, typed, typed),
  ).toEqual([expect.stringMatching(/^4 of the 10 pages of a.pdf .* Not read: pages 2, 5–7\.$/)]);
  expect(await unread(stamped(1), stamped(2))).toEqual([expect.stringContaining('pages 1–2.')]);
  expect(await unread(`q 60 0 0 60 40 700 cm /P Do Q ${typed}`, 'q Q')).toEqual([]);
});

test('words in a font that cannot be read are named by their page', async () => {
  const objects = [
    '<< /Type /Font /Subtype /Type0 /BaseFont /Heisei /Encoding /UniJIS-UCS2-H /DescendantFonts [5 0 R] >>',
    '<< /Type /Font /Subtype /CIDFontType0 /BaseFont /Heisei /FontDescriptor << /FontName /Heisei >> >>',
  ];
  const parts = { objects, resources: '/ExtGState << /J << /Font [4 0 R 12] >> >>' };
  const [typed, japanese] = [printed([40, 200, 'Tolls rose.']), '/J gs BT <65E5672C> Tj ET'];
  const { problems } = await read('a.pdf', paintedPdf([typed, `${typed} ${japanese}`], parts));
  expect(problems).toMatchObject([{ message: expect.stringContaining('those words on page 2.') }]);
  await expect(read('a.pdf', paintedPdf([japanese], parts))).rejects.toThrow('in a font that');
});

test('line numbers are left out, ranks stay, and a sign stays with its figure', async () => {
  const numbers = column(40, 200, ['41', '42', '43', '44']);
  const prose = [
    'The new landing stage will employ some 40-',
    '60 people, and the water beside it was at -',
    '3 degrees in the winter before all of the',
    'work on it was finished.',
  ];
  expect(await textOf([...numbers, ...column(80, 200, prose)])).toBe(
    'The new landing stage will employ some 40-60 people, and the water beside it was at -3 degrees in the winter before all of the work on it was finished.',
  );
  expect(
    await textOf([...numbers, ...column(80, 200, ['York', 'Leeds', 'Hull', 'Selby'])]),
  ).toContain('43: Hull');
});

test('reading can be cancelled half way', async () => {
  const controller = new AbortController();
  const reading = read('a.pdf', pdfOf(Array(30).fill([])), { signal: controller.signal });
  controller.abort();
  await expect(reading).rejects.toMatchObject({ failure: { kind: 'cancelled' } });
});

const rowsAt = (top: number, ...rows: string[]): Printed[] =>
  rows.flatMap((row, line) =>
    row.split('|').map((cell, place): Printed => [60 + place * 150, top + line * 16, cell]),
  );
const WARDS = rowsAt(600, 'Ward|Reported|Repaired', 'Ash|300|120', 'Birch|317|131');

test('a table keeps its headers over several pages, down to a last lone row', async () => {
  const pages = [WARDS, rowsAt(150, 'Cole|334|n/a', 'Dunn|351|153'), rowsAt(150, 'Elm|368|164')];
  const { text, page_starts, blocks } = await readOne('a.pdf', pdfOf(pages));
  expect(page_starts.map((start) => text.slice(start).split('\n')[0])).toEqual([
    '- Ward: Ash; Reported: 300; Repaired: 120',
    '- Ward: Cole; Reported: 334; Repaired: n/a',
    '- Ward: Elm; Reported: 368; Repaired: 164',
  ]);
  expect(blocks).toMatchObject([{ kind: 'table', rows: { length: 5 } }]);
});

test.each([
  [rowsAt(150, 'Road|2023|2024', 'Mill|34|42'), '- Road: Mill; 2023: 34; 2024: 42'],
  [[[60, 120, 'Other towns'], ...rowsAt(150, 'Osk|34|42', 'York|5|6')], '- York; 5; 6'],
])('a new table on the next page takes no headers from the last', async (page, row) => {
  expect((await textOf(WARDS, page as Printed[])).split('\n').at(-1)).toBe(row);
});
