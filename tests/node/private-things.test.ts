// What is private stays so, wherever it goes. Real models. Every name here is made up.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { ExportFormat, ReportExport, Settings } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';

const scratch = scratchFolder();
const [library, cache, records] = ['library', 'results', 'records'].map(scratch.path);
const core = nodeCore({ library, cache, records });
const KEYLESS: Settings = { use_library: true, use_judge: true, sources: [] };
const FERRY = {
  id: '/home/ana/Secret Story/ferry.txt',
  title: 'Ferry report',
  date: '2025-02-03',
  text: 'The Osk ferry carried 90,000 passengers in 2024. Its bilge pumps failed twice.',
};
const CLAIM = 'The Osk ferry carried 90,000 passengers in 2024.';

const sent = async (text: string) => (await core.run('preview_text', { text })).text;
const exported = async (format: ExportFormat, request: Omit<ReportExport, 'format'>) =>
  (await core.run('export_reports', { format, include_private: true, ...request })).file!;
const filesWith = (words: string) =>
  [cache, records].flatMap((folder) =>
    readdirSync(folder).filter((name) => readFileSync(join(folder, name), 'utf8').includes(words)),
  );
async function configure(more: Partial<Settings>): Promise<void> {
  await core.run('configure', { ...KEYLESS, ...more });
  onTestFinished(async () => void (await core.run('configure', KEYLESS)));
}

beforeAll(() => core.run('configure', KEYLESS));
afterAll(() => core.close());

test('what is deleted leaves the traces and the cache', async () => {
  const llm = await startLlmServer({
    answer: scriptedAnswer([{ claim: 'ferry', verdict: 'true', quote: CLAIM }]),
  });
  onTestFinished(() => llm.close());
  await configure({ llm: { provider: 'openai-compatible', url: llm.url, model: LLM_MODEL } });
  await core.run('add_documents', [FERRY]);
  const check = (keep: boolean) => core.run('check', { text: CLAIM, one_claim: true, keep });
  const { claims } = await check(true);
  expect(filesWith('bilge').join()).toMatch(/result-.*history.*trace/);
  await core.run('remove_entry', claims[0].entry!);
  expect(filesWith('Osk ferry')).toEqual([]);

  await check(false);
  expect(filesWith('bilge').join()).toMatch(/result-.*trace/);
  await core.run('remove_documents', [FERRY.id]);
  expect(filesWith('bilge')).toEqual([]);
});

test('a memo from her own server is private, though it has an address', async () => {
  const memo = { ...FERRY, id: 'memo', url: 'https://example.org/memo' };
  const url = await serveJson(() => [200, { results: [memo] }]);
  await configure({ use_library: false, sources: [{ kind: 'json', url }] });
  const report = await core.run('check', { text: CLAIM });
  expect(await core.run('export_reports', { format: 'html', reports: [report] })).toEqual({
    file: null,
    private_sources: [memo.title],
  });
  const { left_out } = await core.run('publish', { text: CLAIM, claims: report.claims });
  expect(left_out).toMatchObject([{ reason: expect.stringContaining('private sources') }]);
});

test('her ruling shows in a new check and in the export of a file, which has no path', async () => {
  await core.run('add_documents', [FERRY]);
  const report = await core.run('check', { text: CLAIM, keep: true });
  const ruling = { overruled_to: 'UNCERTAIN', reason: 'The harbour disputes it.' } as const;
  const change = { action: 'overrule', verdict: 'UNCERTAIN', reason: ruling.reason } as const;
  await core.run('review_entry', { id: report.claims[0].entry!, ...change });
  const again = await core.run('check', { text: CLAIM, cache: 'off' });
  expect(again.claims[0]).toMatchObject({ verdict: 'TRUE', ruling });
  const { text } = await exported('markdown', { reports: [report] });
  expect(text).toMatch(/TRUE[^]*Overruled to UNCERTAIN.*harbour/);

  const json = (await exported('json', { reports: [again], without_notes: true })).text;
  expect(json).not.toMatch(/Secret|harbour/);
  expect(await core.run('verify', { report: JSON.parse(json) })).toMatchObject({ passed: true });
});

test('the names in an interview that was handed in and never quoted are in no export', async () => {
  const text = 'Ingrid Solberg: I grow tulips, and never travel.';
  const documents = [{ id: 'ingrid_solberg.txt', title: 'ingrid_solberg', text, interview: true }];
  const motion = `Ingrid Solberg is right that the Osk ferry carried 90,000 passengers in 2024.`;
  const report = await core.run('debate', { text: motion, documents });
  expect(JSON.stringify(report)).not.toContain('"is_interview":true');
  for (const format of ['text', 'markdown', 'html', 'json', 'csv'] as const) {
    const file = await exported(format, { reports: [report], anonymize: true });
    expect(file.name + file.text).toContain('Osk ferry');
    expect(file.name + file.text).not.toMatch(/ingrid|solberg/i);
  }
});

test('the mark follows the words, and the names outlast them', async () => {
  const talk =
    'Julia Court works nights at Maple Court Care Home. Her sister drives for Republic Freight. ' +
    'Dr Court says that Maple Court Care Home lost four carers in 2023. She is on 07700 900999.';
  const rows = (...texts: string[]) =>
    texts.map((text, at) => ({ id: `rows.csv:${at}`, title: '', date: '2024-05-01', text }));
  const marked = async () =>
    (await core.run('list_documents', {})).documents.filter((one) => one.interview);
  await core.run('add_documents', rows(talk));
  await core.run('mark_interviews', { ids: ['rows.csv:0'], interview: true });
  await core.run('add_documents', rows('Fares rose in June.', talk));
  expect(await marked()).toMatchObject([{ id: 'rows.csv:1' }]);

  const claim = 'Maple Court Care Home lost four carers in 2023, and Julia Court works nights.';
  const reports = [
    await core.run('check', { text: claim, one_claim: true }),
    await core.run('debate', { text: 'Did Maple Court Care Home lose four carers in 2023?' }),
  ];
  await core.run('remove_documents', ['rows.csv:1']);
  expect(await sent(talk)).not.toMatch(/Julia|Court|Maple|Republic|Freight|900999/);

  const { text } = await exported('json', { reports, anonymize: true });
  expect(text).not.toMatch(/Julia|Maple|Freight/);
  const verification = await core.run('verify', { report: JSON.parse(text) });
  expect(verification.faults).toEqual([]);
  expect(verification.quotes).toBeGreaterThan(1);
  const { names } = await core.run('list_names', null);
  expect(names.flatMap(({ forms }) => forms).join()).not.toMatch(/LLM|Proponent|Devil|library/);

  await core.run('add_documents', [{ id: 'moved.txt', title: 'Moved', text: talk }]);
  expect(await marked()).toMatchObject([{ id: 'moved.txt' }]);
  await core.run('mark_interviews', { ids: ['moved.txt'], interview: false });
  expect(await sent('Julia Court')).toBe('Julia Court');
});
