import { expect, test } from 'vitest';
import { importLibrary } from '../../pkg/runtime/transfer';
import { runCli, scratchFolder } from '../support/cli';
import { read, readOne, wordOf } from '../support/files';

const scratch = scratchFolder();
const nested = (depth: number, open: string, inner: string, close: string) =>
  open.repeat(depth) + inner + close.repeat(depth);
const paragraph = '<w:p><w:r><w:t>Fares fell.</w:t></w:r></w:p>';

test.each([
  ['a.html', 1000, (depth: number) => nested(depth, '<div>', 'Fares fell.', '</div>')],
  ['a.docx', 500, (depth: number) => wordOf(nested(depth - 5, '<w:sdt>', paragraph, '</w:sdt>'))],
])('%s is read to a depth of %i, and no deeper', async (name, limit, file) => {
  expect((await readOne(name, file(limit)))?.text).toBe('Fares fell.');
  await expect(read(name, file(limit + 1))).rejects.toThrow(`more than ${limit} levels deep`);
});

test('Markdown that is nested past what its parser can take is refused as such', async () => {
  for (const file of [`${'>'.repeat(20_000)} Fares fell.`, nested(16_000, '*a ', 'b', ' a*')])
    await expect(read('a.md', file)).rejects.toThrow('is nested');
  expect((await readOne('a.md', `${'>'.repeat(90)} Fares fell.`))?.text).toBe('Fares fell.');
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
