// What the stored and exported formats gained with drafts, scans and other languages. Never make the fixture again.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import type { Document, Finding } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { importLibrary } from '../../pkg/runtime/transfer';
import { verdictsIn } from '../../pkg/viewer/publication';
import { fromJsonLines, scratchFolder } from '../support/cli';

const FIXTURE = 'tests/fixtures/stored-after-0.1';
const scratch = scratchFolder();
cpSync(FIXTURE, scratch.path('.'), { recursive: true });
const core = nodeCore({
  library: scratch.path('library'),
  records: scratch.path('records'),
  cache: scratch.path('results'),
});
afterAll(() => core.close());

const read = (name: string) => readFileSync(`${FIXTURE}/${name}`, 'utf8');
const exported: Document[] = fromJsonLines(read('library-export.jsonl')).slice(1);
const SETTINGS = { use_library: false, use_judge: true, sources: [], trace: { keep: false } };
await core.run('configure', SETTINGS);

test('the library keeps its blocks, the names of its files, and both kinds of vectors', async () => {
  const kinds = exported.flatMap(({ blocks = [] }) => blocks.map(({ kind }) => kind));
  expect(new Set(kinds)).toEqual(new Set(['table', 'turn', 'picture', 'dateline']));
  for (const document of exported)
    expect(await core.run('get_document', document.id)).toEqual(document);

  await core.run('configure', { ...SETTINGS, other_languages: true });
  onTestFinished(async () => void (await core.run('configure', SETTINGS)));
  const { documents, unindexed } = await core.run('list_documents', {});
  expect([documents.length, unindexed]).toEqual([exported.length, 0]);
  expect(documents.map(({ file }) => file)).toContain('costs.csv');
  const hits = await core.run('search_library', { text: 'Bibliotheken', mode: 'keyword' });
  expect(hits).toMatchObject([{ doc_id: 'bibliothek' }]);

  // Vectors that could not be read would be made again, in a new commit.
  await core.run('restore_vectors', null);
  await core.run('index_library', null);
  const manifest = readFileSync(scratch.path('library/plumbline-library.json'), 'utf8');
  expect(manifest).toContain('multilingual_vectors');
  expect(manifest).toBe(read('library/plumbline-library.json'));
});

test('its export is imported whole', async () => {
  const own = nodeCore({ library: scratch.path('imported'), records: scratch.path('importer') });
  onTestFinished(() => own.close());
  const added = await importLibrary(own.run, new Blob([read('library-export.jsonl')]).stream());
  expect(added).toMatchObject({ added: exported.length, refused: [] });
  for (const document of exported)
    expect(await own.run('get_document', document.id)).toEqual(document);
});

test('a ruling is found through the index, and carried to the same claim', async () => {
  const [{ text }] = JSON.parse(read('check-report.json')).claims;
  const evidence = exported.filter(({ id }) => id === 'audit');
  const { claims } = await core.run('check', { text, evidence });
  expect(claims[0].ruling).toMatchObject({ reason: 'The audit leaves out the land.' });
});

test('the history keeps the case behind each verdict', async () => {
  const { entries } = await core.run('list_history', {});
  const deciders = [];
  for (const { id } of entries) {
    const { report } = await core.run('get_entry', id);
    const { decider, trail } = ('claims' in report && report.claims[0]) as Finding;
    expect(trail.case).toBeTruthy();
    deciders.push(decider);
  }
  expect(deciders).toEqual(['llm', 'judge']);
});

test.each(['check-report.json', 'llm-report.json', 'draft-report.json'])(
  '%s is verified, and exported again with nothing lost',
  async (name) => {
    const report = JSON.parse(read(name));
    expect(await core.run('verify', { report })).toMatchObject({ passed: true, faults: [] });
    const request = { reports: [report], format: 'json' as const, include_private: true };
    const again = JSON.parse((await core.run('export_reports', request)).file.text);
    const { claims, sentences } = report;
    expect(again.entries).toMatchObject([{ report: claims ? { claims } : { sentences } }]);
  },
);

test('the viewer reads published verdicts with their sourcing', () => {
  expect(verdictsIn(read('verdicts.json'))).toMatchObject([
    { verdict: 'FALSE', sourcing: expect.any(String) },
  ]);
});

test('an interview in another language stays confirmed, with the name that was added', async () => {
  expect(JSON.parse(read('records/pseudonyms.json'))).toHaveProperty('confirmed');
  expect(await core.run('list_names', null)).toMatchObject({ interviews: 1, unconfirmed: [] });
  const { text } = await core.run('anonymize', { text: 'Ask wastl about Brandhuber.' });
  expect(text).toMatch(/^Ask Expert_\w about Expert_\w\.$/);
});

test("a deleted entry's trace is gone, and still counts in its day", async () => {
  const [, day] = readdirSync(`${FIXTURE}/records`)
    .find((name) => name.startsWith('trace.'))
    .split('.');
  const { days, jobs } = await core.run('list_traces', day);
  expect(days.find((it) => it.day === day).totals.jobs).toBe(jobs.length + 1);
  for (const job of jobs) expect(await core.run('get_trace', job.id)).toMatchObject({ job });
  expect(jobs.length).toBeGreaterThan(2);
});
