import { expect, test } from 'vitest';
import { column, pdfOf, readOne, wordOf } from '../support/files';

const FACT = 'Dalby has 9,000 residents.';
const paragraph = (text: string) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const word = (body: string) =>
  wordOf(body, {
    'docProps/core.xml': '<cp:c><dcterms:modified>2026-01-09T10:00:00Z</dcterms:modified></cp:c>',
  });

const FORMATS = Object.entries<(lines: string[]) => string | Uint8Array>({
  'a.docx': (lines) => word(lines.map(paragraph).join('')),
  'a.pdf': (lines) =>
    pdfOf(
      [
        column(
          40,
          200,
          lines.flatMap((line) => [line, '', '']),
        ),
      ],
      '/Info << /CreationDate (D:20260109) >>',
    ),
  'a.html': (lines) => lines.map((line) => `<div>${line}</div>`).join(''),
  'a.md': (lines) => lines.join('\n\n'),
  'a.txt': (lines) => lines.join('\n'),
});

test.each([
  [`Published 4 March 2015. ${FACT}`, '2015-03-04'],
  ['Parish Council | First published: March 2015', '2015-03'],
  ['Date: 2015-03-04', '2015-03-04'],
  ['PORT ELLERY, Ohio, Oct. 30, 2015 - Sales fell.', '2015-10-30'],
  ['Issued 23 January 2015', '2015-01-23'],
  ['Filed with the county clerk on October 30, 2015', '2015-10-30'],
  ['Dalby Council, meeting of the Cabinet, 11 February 2015, 6.30pm, Town Hall', '2015-02-11'],
  ['Minutes of the meeting held on 11 February 2015', '2015-02-11'],
  ['Wednesday, March 4th, 2015', '2015-03-04'],
  ['Dalby, 04.03.2015', '2015-03-04'],
  ['DALBY, March 4, 2015 - The count is in.', '2015-03-04'],
  ['By Ann Reed, 4 March 2015', '2015-03-04'],
])('"%s" dates a document in every format', async (line, date) => {
  for (const [name, make] of FORMATS)
    expect(await readOne(name, make(['Dalby in figures', line, FACT])), name).toMatchObject({
      date,
      date_from: 'stated',
    });
});

test.each([
  ['The count was taken on 4 March 2015.'],
  ['Date of birth: 4 March 2015'],
  ['Last updated, 4 March 2015'],
  ['Published 4 March 2915'],
  ['Date: 03/04/2015'],
  ['Next meeting: 4 March 2015'],
  ['At its meeting, 4 March 2015, the council shut the pool.'],
  ['4 March 2015', 'It rained.', '5 March 2015'],
])('"%s" does not, so only a save date is known', async (...lines) => {
  for (const [name, make] of FORMATS) {
    const { date, date_from } = await readOne(name, make([...lines, FACT]));
    expect([date, date_from], name).toEqual(
      /pdf|docx/.test(name) ? ['2026-01-09', 'saved'] : [undefined, undefined],
    );
  }
});

test('a date that Word fills in by itself is not stated', async () => {
  const field =
    '<w:p><w:fldSimple w:instr=" DATE "><w:r><w:t>9 January 2026</w:t></w:r></w:fldSimple></w:p>';
  expect((await readOne('a.docx', word(field + paragraph(FACT)))).date_from).toBe('saved');
});

test("a publisher's meta element is stated", async () => {
  const page = `<meta property="article:published_time" content="2015-03-04"><p>${FACT}`;
  expect(await readOne('a.html', page)).toMatchObject({ date: '2015-03-04', date_from: 'stated' });
});
