// An editor's way through the history, the exports, the domains and the traces.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readDocuments } from '../../pkg/files/read';
import { runCli, scratchFolder } from '../support/cli';
import { listenWith } from '../support/json-server';

const CLAIM = 'The Osk ferry carried 150,000 passengers in 2024.';
const REPORT = {
  id: 'ferry',
  title: 'Ferries & fares: the {2024} report',
  url: 'https://example.org/ferry',
  date: '2025-02-03',
  text: 'The Osk ferry carried 90,000 passengers in 2024.',
};
const scratch = scratchFolder();
const cli = (args: string[], records = 'records') =>
  runCli(args, { env: { PLUMBLINE_RECORDS: scratch.path(records) } });
const json = async (args: string[], records?: string) =>
  JSON.parse((await cli([...args, '--json'], records)).stdout);
let id: string;

const archive = await listenWith(() => [200, { results: [REPORT] }]);
const check = [
  'check',
  '--claim',
  CLAIM,
  '--sources',
  'json',
  '--set',
  `json.url=${archive.origin}`,
];
afterAll(() => archive.close());

beforeAll(async () => {
  await cli(['domains', 'set', 'https://www.example.org/', '--standing', 'trusted']);
  const report = await json(check);
  expect(report.claims[0]).toMatchObject({
    verdict: 'FALSE',
    citations: [{ profile: { weight: 1.5 } }],
  });
  id = report.claims[0].entry;
});

test('a verdict is overruled with a reason, and the machine’s stays beside it', async () => {
  expect((await cli(['export', id, '--format', 'claim-review'])).stderr).toContain('approved');
  await cli([
    'history',
    'overrule',
    id.slice(0, 6),
    'UNCERTAIN',
    '--reason',
    'The harbour disputes it.',
  ]);
  expect((await cli(['history', 'list', 'harbour'])).stdout).toContain(
    `FALSE → UNCERTAIN  ${CLAIM}  (One source`,
  );
  const again = await cli([...check, '--no-cache', '--no-history']);
  expect(again.stdout).toMatch(
    /FALSE .*\n {2}Overruled to UNCERTAIN on .* The harbour disputes it/,
  );
  const [review] = JSON.parse((await cli(['export', id, '--format', 'claim-review'])).stdout);
  expect(review).toMatchObject({
    claimReviewed: CLAIM,
    reviewRating: { alternateName: 'Unproven' },
  });
});

test('a JSON export can be verified, and references can be read back', async () => {
  const exported = (...options: string[]) => cli(['export', id, '--include-private', ...options]);
  await exported('--format', 'json', '--output', scratch.path('export.json'));
  expect(await cli(['verify', scratch.path('export.json')])).toMatchObject({ code: 0 });
  for (const [format, name, end, abstract] of [
    ['ris', 'a.ris', 'ER  -', 'AB  - Text.\r\nER  -'],
    ['bibtex', 'a.bib', '  url =', '  abstract = {Text.},\n  url ='],
  ]) {
    // The readers leave out a reference that has no text.
    const file = (await exported('--format', format)).stdout.replace(end, abstract);
    const { documents } = await readDocuments(name, new TextEncoder().encode(file));
    expect(documents).toMatchObject([{ title: REPORT.title, url: REPORT.url, date: REPORT.date }]);
  }
});

test('the job left a trace, which goes with the history', async () => {
  const { jobs } = await json(['trace', 'list']);
  expect((await cli(['trace', 'show', jobs[0].id.slice(0, 8)])).stdout).toMatch(
    /stage: hunt[^]*search: /,
  );
  await cli(['history', 'backup', scratch.path('backup.jsonl')]);
  expect(await json(['history', 'remove', '--all'])).toEqual({ removed: 1 });
  expect(await json(['trace', 'list'])).toEqual({ days: [], jobs: [] });
  expect(await json(['history', 'restore', scratch.path('backup.jsonl')])).toMatchObject({
    added: 1,
  });
  expect(await json(['history', 'show', id])).toEqual(
    JSON.parse(readFileSync(scratch.path('backup.jsonl'), 'utf8')),
  );
});

test('an export warns before it includes private text or a note', async () => {
  await cli(['history', 'note', id, 'Tip from Jane Okafor']);
  expect(await cli(['export', id])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(`${REPORT.title}; Your note on`),
  });
  const { stdout } = await cli(['export', id, '--include-private', '--no-notes']);
  expect(stdout).toContain(`> ${REPORT.text}`);
  expect(stdout).not.toContain('Okafor');
});
