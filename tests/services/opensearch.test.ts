import { beforeAll, expect, test } from 'vitest';
import { runCli, scratchFolder, toJsonLines } from '../support/cli';
import { startOpenSearch } from '../support/databases';
import {
  expectSampleVerdicts,
  SAMPLES,
  setOptions,
  testConnection,
} from '../support/source-checks';

const scratch = scratchFolder();
const library = ['--library', scratch.path('library')];
const url = await startOpenSearch();

async function push(index: string) {
  const target = ['opensearch', ...setOptions('opensearch', { url, index })];
  const { code, stdout, stderr } = await runCli([
    'library',
    'push',
    ...target,
    ...library,
    '--json',
  ]);
  return { code, stderr, ...JSON.parse(stdout || '{}') };
}

async function call(method: string, path: string, body?: object) {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(`${url}/${path}`, { method, headers, body: JSON.stringify(body) })).json();
}

async function addNote(text: string) {
  const file = scratch.write('note.jsonl', toJsonLines([{ id: 'note', title: 'Note', text }]));
  expect((await runCli(['library', 'add', file, SAMPLES, ...library])).code).toBe(0);
}

beforeAll(() => addNote('# Tides\nThe tide is high.\n# Winds\nThe wind is low.'), 600_000);

test('a pushed library gives verdicts', async () => {
  expect(await push('news')).toMatchObject({ code: 0, documents: 7, has_vectors: false });
  expect(await testConnection('opensearch', { url, index: 'news' })).toBe(
    'OpenSearch (news) can be searched by keywords (BM25).\n',
  );
  await expectSampleVerdicts('opensearch', { url, index: 'news' });
});

test('pushing again duplicates nothing, and drops what a document has lost', async () => {
  const { passages } = await push('again');
  expect(await push('again')).toMatchObject({ passages, dropped: 0 });
  await addNote('# Tides\nThe tide is high.');
  expect(await push('again')).toMatchObject({ passages: passages - 1, dropped: 1 });
  expect(await call('GET', 'again/_count')).toMatchObject({ count: passages - 1 });
});

test('passages that are refused inside a reply of success are reported', async () => {
  await push('locked');
  await call('PUT', 'locked/_settings', { 'index.blocks.write': true });
  const report = await push('locked');
  expect(report).toMatchObject({ code: 1, documents: 0, passages: 0 });
  expect(report.stderr).toContain('refused a passage of “note”');
});

test("a missing index is named, and someone else's is searched but not written to", async () => {
  expect(await testConnection('opensearch', { url, index: 'absent' })).toContain('no such index');
  await call('PUT', 'archive/_doc/1?refresh=true', { story: { body: 'Measles is rare.' } });
  const archive = { url, index: 'archive' };
  expect(await testConnection('opensearch', archive)).toContain('no text in the field “text”');
  expect(await testConnection('opensearch', { ...archive, text_field: 'story.body' })).toContain(
    'can be searched',
  );
  expect(await push('archive')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('left alone'),
  });
});
