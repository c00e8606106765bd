// FUZZ_CASES and FUZZ_SEED ask for more cases, and for other ones.
import { expect, test } from 'vitest';
import { PlumblineError } from '../../pkg/failure';
import { parseDate } from '../../pkg/files/dates';
import { pdfOf, type Printed, read, wordOf } from '../support/files';
import { Random } from '../support/random';
import { excelRowsOf, openTableOf, SAMPLE_FILES, wordBodyOf } from '../support/sample-files';
import { excelOf, openDocumentOf } from '../support/spreadsheets';

const CASES = Number(process.env.FUZZ_CASES ?? 30);
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const PIECES = [
  ...'\0\r\n\t "\\,;:|<>{}[]()&#%$*-=@/'.split(''),
  ...'\xff\xfe \xc3 \xf0\x9f\x8c\x8d -1 0 0.5 1e9 99999 NaN null \\ud800 &#xd800; &#0;'.split(' '),
  ...'__proto__ constructor <table> <td> </p> <sup> <!-- --- *a &a'.split(' '),
];

/** A few changes to a file whose bytes are given as Latin-1. */
function damage(sound: string, random: Random): string {
  let file = sound;
  for (let left = 1 + random.below(5); left > 0; left--) {
    const [at, from] = [random.below(file.length), random.below(file.length)];
    const [before, after] = [file.slice(0, at), file.slice(at)];
    const piece = random.pick(PIECES);
    file = random.pick([
      before + piece + after,
      before + after.replace(/\w+/, () => piece),
      before + after.replace(/\d+/, () => piece),
      before + after.slice(random.below(30)),
      before + file.slice(from, from + random.below(80)) + after,
      left === 5 ? before : file,
    ]);
  }
  return file;
}

/** In the order in which they must stand in the text. */
const offsetsOf = (block): number[] =>
  block.rows?.flatMap(offsetsOf) ?? [
    block.start,
    ...(block.cells?.flatMap(offsetsOf) ?? block.times?.map(([at]) => at) ?? []),
    block.end,
  ];

/** Gives the text of a file that was read. */
async function expectReadOrRefused(name: string, bytes: Uint8Array): Promise<string | undefined> {
  const file = JSON.stringify(Buffer.from(bytes).toString('latin1'));
  const outcome = await read(name, bytes).catch((error: PlumblineError) => error);
  if (outcome instanceof Error) {
    expect(outcome, file).toBeInstanceOf(PlumblineError);
    // These are the words for an error that no reader expected.
    expect(outcome.message, file).not.toContain('could not be read');
    expect(outcome.message, file).toContain(name);
    return undefined;
  }
  const { documents, problems } = outcome;
  expect(documents.length + problems.length, file).toBeGreaterThan(0);
  expect(new Set(documents.map(({ id }) => id)).size, file).toBe(documents.length);
  for (const {
    text,
    date = '2024',
    authors = [],
    page_starts = [],
    blocks = [],
    ...labels
  } of documents) {
    const offsets = blocks.map(offsetsOf).map((own) => [0, ...own, text.length]);
    expect(offsets, file).toEqual(offsets.map((own) => own.toSorted((a, b) => a - b)));
    expect(text.trim(), file).not.toBe('');
    expect(text, file).not.toMatch(/undefined|\[object /);
    expect(new Date(date).toISOString().slice(0, date.length), file).toBe(date);
    expect(page_starts, file).toEqual(page_starts.toSorted((a, b) => a - b));
    expect(page_starts.at(-1) ?? 0, file).toBeLessThanOrEqual(text.length);
    for (const label of [...Object.values(labels), ...authors])
      expect(label, file).toBeTypeOf('string');
  }
  return documents.map(({ text }) => text).join();
}

test.each(Object.entries(SAMPLE_FILES))('a damaged %s is read or refused', async (name, make) => {
  const random = new Random(SEED);
  const sound = Buffer.from(make(2)).toString('latin1');
  for (let left = CASES; left > 0; left--)
    await expectReadOrRefused(name, Buffer.from(damage(sound, random), 'latin1'));
});

test.each([
  ['report.docx', wordBodyOf(3), wordOf],
  ['fares.xlsx', excelRowsOf(3), (rows: string) => excelOf([{ rows: [rows] }])],
  ['fares.ods', openTableOf(3), openDocumentOf],
])('damaged XML in a sound archive, %s, is read or refused', async (name, xml, pack) => {
  const random = new Random(SEED);
  for (let left = CASES; left > 0; left--)
    await expectReadOrRefused(name, pack(damage(xml, random)));
});

test('words scattered over a PDF page are all read', async () => {
  const random = new Random(SEED);
  for (let left = CASES; left > 0; left--) {
    const words = Array.from({ length: 1 + random.below(40) }, (_, n): Printed => {
      const [x, y] = [20 + random.below(8) * 60, 100 + random.below(30) * 12];
      return [x, y, `word${n}x${random.pick(['', '.', ' and'])}`, random.pick([7, 10, 10, 16])];
    });
    const text = await expectReadOrRefused('report.pdf', pdfOf([words]));
    expect(new Set(text?.match(/word\d+x/g)), JSON.stringify(words)).toEqual(
      new Set(words.map((_, n) => `word${n}x`)),
    );
  }
});

test('a written date is read back, and a damaged one is a real day or none', () => {
  const random = new Random(SEED);
  for (let left = CASES * 10; left > 0; left--) {
    const date = new Date(Date.UTC(1800, 0, random.below(80_000)));
    const locale = random.pick(['en-GB', 'en-US', 'de', 'fr', 'es']);
    const month = random.pick(['numeric', '2-digit', 'short', 'long'] as const);
    const form = { year: 'numeric', month, day: 'numeric', timeZone: 'UTC' } as const;
    const written = date.toLocaleDateString(locale, form);
    const order = locale === 'en-US' ? 'mdy' : 'dmy';
    expect(parseDate(written, order), written).toBe(date.toISOString().slice(0, 10));
    const damaged = damage(written, random);
    const other = parseDate(damaged, order) ?? '2024';
    expect(new Date(other).toISOString().slice(0, other.length), damaged).toBe(other);
  }
});
