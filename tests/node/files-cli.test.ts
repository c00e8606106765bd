import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readText } from '../../pkg/cli/input';
import { runCli, scratchFolder } from '../support/cli';
import { pdfOf, wordOf } from '../support/files';

const scratch = scratchFolder();
const library = ['--library', scratch.path('library')];
const CLAIM = 'The Saltmarsh Bridge opened to traffic in 1932.';

test('library add names the files that it cannot read, and adds the rest', async () => {
  const huge = scratch.write('huge.txt', '');
  truncateSync(huge, 600_000_000);
  const files = [
    scratch.write('scan.pdf', pdfOf([[]])),
    huge,
    scratch.write('bridge.pdf', pdfOf([[[40, 200, CLAIM]]])),
    scratch.write('rows.csv', 'text;date\nOtters eat fish.;01/02/2024'),
    scratch.write('notes.md', '---\ntitle: Weirs\n---\nWeirs hold water.'),
    scratch.write('works.bib', '@book{a, abstract = {Eels migrate.}}'),
  ];
  const { code, stdout, stderr } = await runCli([
    'library',
    'add',
    ...files,
    ...library,
    '--date-order',
    'dmy',
    '--json',
  ]);
  expect(JSON.parse(stdout)).toMatchObject({ added: 4 });
  expect(stderr).toContain('scan.pdf has no text');
  expect(stderr).toContain('huge.txt is too large: it has 600 MB');
  expect(stderr).not.toMatch(/has the date|Warning/);
  expect(code).toBe(1);
});

const check = async (...args: string[]) =>
  JSON.parse((await runCli(['check', ...args, ...library, '--json'])).stdout);

test('check reads a Word file, and its copy in another format is no evidence for it', async () => {
  const claimsOf = async (text: string) =>
    (await check(scratch.write('a.docx', wordOf(`<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`))))
      .claims;
  expect(await claimsOf('The Saltmarsh Bridge opened in 1932.')).toMatchObject([
    { verdict: 'TRUE', citations: [{ page: 1 }] },
  ]);
  expect(await claimsOf(CLAIM)).toMatchObject([{ verdict: 'UNCERTAIN', citations: [] }]);
});

test("check uses a page's own date and URL unless others are given", async () => {
  const page = scratch.write(
    'a.html',
    `<meta name="date" content="2024-03"><link rel="canonical" href="https://courier.example/a"><p>${CLAIM}`,
  );
  expect(await readText(page, {})).toEqual({
    text: CLAIM,
    title: 'a',
    date: '2024-03',
    url: 'https://courier.example/a',
  });
  const given = { date: '2020-01-02', url: 'https://b.example/' };
  expect(await readText(page, given)).toMatchObject(given);
});

test.each([
  ['', 'holds no entry'],
  ['[\n  {"id": 1}\n]', 'is one JSON value, and not JSONL'],
])('the backup %j is refused with one message', async (backup, cause) => {
  const { code, stderr } = await runCli(['history', 'restore', scratch.write('backup', backup)]);
  expect([code, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
});

test('rows may come in a code fence', async () => {
  const rows = scratch.write('fenced.jsonl', '```json\n{"id": 1, "text": "Fares fell."}\n```\n');
  const { code, stdout } = await runCli(['batch', 'claims', rows]);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { id: 1 }]);
});
