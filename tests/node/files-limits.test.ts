import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { importLibrary } from '../../pkg/runtime/transfer';
import { runCli, scratchFolder } from '../support/cli';
import { pdfOf, read, readOne, wordOf } from '../support/files';

const scratch = scratchFolder();
const nested = (depth: number, open: string, inner: string, close: string) =>
  open.repeat(depth) + inner + close.repeat(depth);
const paragraph = '<w:p><w:r><w:t>Fares fell.</w:t></w:r></w:p>';

test('a PDF is refused if a stream that is no picture unpacks past the limit', async () => {
  const packed = deflateSync(Buffer.alloc(201_000_000), { level: 1 });
  const holding = (dictionary: string, stream: Buffer) =>
    Buffer.concat([
      pdfOf([[[40, 40, 'Fares fell.']]]),
      Buffer.from(`\n9 0 obj\n<< ${dictionary} >>\nstream\n`),
      stream,
      Buffer.from('\nendstream\nendobj'),
    ]);
  const twice = holding('/Filter [/Fl /FlateDecode]', deflateSync(packed));
  await expect(read('a.pdf', twice)).rejects.toThrow('a part of it unpacks to more than 200 MB');
  const picture = holding('/Subtype /Image /Filter /FlateDecode', packed);
  expect((await readOne('a.pdf', picture))?.text).toBe('Fares fell.');
});

test.each([
  ['a.html', 1000, (depth: number) => nested(depth, '<div>', 'Fares fell.', '</div>')],
  ['a.docx', 500, (depth: number) => wordOf(nested(depth - 5, '<w:sdt>', paragraph, '</w:sdt>'))],
])('%s is read to a depth of %i, and no deeper', async (name, limit, file) => {
  expect((await readOne(name, file(limit)))?.text).toBe('Fares fell.');
  await expect(read(name, file(limit + 1))).rejects.toThrow(`more than ${limit} levels deep`);
});

test('Markdown that is nested past what its parser can take is refused as such', async () => {
  await expect(read('a.md', `${'>'.repeat(20_000)} Fares fell.`)).rejects.toThrow('is nested');
});

test('a row of JSON that is nested too deeply is reported, and the others go in', async () => {
  const rows = [99, 100].map(
    (depth) => `{"text":"Fares fell.","x":${nested(depth, '[', '', ']')}}`,
  );
  for (const file of [rows.join('\n'), `[${rows.join()}]`]) {
    const { documents, problems } = await read('a.json', file);
    expect(documents).toHaveLength(1);
    expect(problems).toMatchObject([{ message: expect.stringContaining('2, is nested more') }]);
  }
});

test('a page with too many elements is refused', async () => {
  await expect(read('a.html', '<br>'.repeat(500_001))).rejects.toThrow('more than 500000 elements');
});

test('a table that its repeated headers would blow up is refused', async () => {
  const file = `town,${'fare'.repeat(25_000)}\n${'York,4\n'.repeat(1100)}`;
  await expect(read('a.csv', file)).rejects.toThrow('a table has over 100000000 characters');
});

test('cells that all span far keep their words, in rows of a bounded width', async () => {
  const rows = Array.from({ length: 99 }, (_, n) => `<tr><td rowspan=99 colspan=99>${n}`);
  const lines = (await readOne('a.html', `<table>${rows.join('')}</table>`))?.text.split('\n');
  expect(lines?.at(-1)).toMatch(/\b98$/);
  expect(lines?.at(-1)?.split(';').length).toBeLessThan(300);
});

test('an export with an endless line is refused', async () => {
  const piece = Buffer.alloc(10_000_000, 'a');
  const file = new ReadableStream<Uint8Array>({
    start: (stream) => stream.enqueue(Buffer.from('{}\n')),
    pull: (stream) => stream.enqueue(piece),
  });
  const run = () => Promise.reject(new Error('It reached the engine.'));
  await expect(importLibrary(run, file)).rejects.toThrow('has over 100000000 characters');
});

test.each([
  ['is too large: it has 101 MB, and the limit is 100 MB', () => ' '.repeat(101_000_000)],
  ['is nested more than 100 levels deep', () => nested(101, '{"claims":', '1', '}')],
])('a report that %s is refused', async (cause, report) => {
  const { code, stderr } = await runCli(['verify', scratch.write('report.json', report())]);
  expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
});
