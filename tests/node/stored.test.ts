// What version 0.1 stored, every later one must open. Never make the fixture again.
import { cpSync, readFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { contentOf } from '../../pkg/files/content-of';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { commentsIn, partsOf } from '../support/comments';

const scratch = scratchFolder();
cpSync('tests/fixtures/stored-by-0.1', scratch.path('.'), { recursive: true });
const core = nodeCore({
  library: scratch.path('library'),
  records: scratch.path('records'),
  cache: scratch.path('results'),
});
afterAll(() => core.close());

test('the library keeps its documents, marks and vectors', async () => {
  expect(await core.run('list_documents', {})).toMatchObject({ total: 2, unindexed: 0 });
  expect(await core.run('get_document', 'talk')).toMatchObject({ interview: true });
  const query = { text: 'price of the storm defences', mode: 'vector' as const };
  expect((await core.run('search_library', query))[0]).toMatchObject({
    doc_id: 'sample/flood-barrier-audit',
  });
});

test('the history keeps its reviews, and each entry can be exported and verified', async () => {
  const { entries } = await core.run('list_history', {});
  expect(entries.map(({ kind }) => kind)).toEqual(['panel', 'debate', 'check', 'check']);
  const reviews = JSON.stringify(entries);
  expect(reviews).toContain('The treasurer confirmed the sum.');
  expect(reviews).toContain('The count is a year old.');
  for (const { id } of entries) {
    const request = { ids: [id], format: 'markdown' as const, include_private: true };
    expect((await core.run('export_reports', request)).file?.text).toContain(
      'Audit of the Ammer flood barrier',
    );
    const { report } = await core.run('get_entry', id);
    expect(await core.run('verify', { report })).toMatchObject({ passed: true });
  }
});

test('a stored verdict is shown with its sources in words, and no percentage', async () => {
  const { entries } = await core.run('list_history', { kind: 'check' });
  for (const { id } of entries) {
    const request = { ids: [id], format: 'markdown' as const, include_private: true };
    const exported = (await core.run('export_reports', request)).file?.text;
    for (const shown of [exported, JSON.stringify(await core.run('get_entry', id))]) {
      expect(shown).toContain('One source: a document in your library');
      expect(shown).not.toMatch(/confidence of|% confidence/);
    }
  }
  expect(entries).toHaveLength(2);
});

test('domains, pseudonyms and traces are all there', async () => {
  expect((await core.run('list_domains', null)).domains).toMatchObject([
    { domain: 'example.org', standing: 'trusted', owner: 'Example Trust' },
  ]);
  expect((await core.run('preview_text', { text: 'Ask Okafor.' })).text).toBe('Ask Expert_A.');
  const { jobs } = await core.run('list_traces', '2026-12-25');
  expect(jobs).toHaveLength(6);
  const trace = await core.run('get_trace', jobs.find(({ task }) => task === 'debate')!.id);
  expect(trace?.spans.filter(({ kind }) => kind === 'llm')).toHaveLength(10);
});

test.each(['stored', 'backed up'])(
  'a story that was %s keeps its sources and its desk',
  async (how) => {
    const records = scratch.path(how);
    const own = nodeCore({ records });
    onTestFinished(() => own.close());
    if (how === 'stored')
      cpSync('tests/fixtures/story-format-2/records', records, { recursive: true });
    else {
      const text = readFileSync('tests/fixtures/story-format-2/backup.jsonl', 'utf8');
      expect(await own.run('restore_history', { text })).toMatchObject({ added: 1, problems: [] });
    }
    const { entries } = await own.run('list_history', { words: 'treasurer' });
    expect(entries).toMatchObject([
      { kind: 'draft', desk: { open: 0, signed_off_by: 'Ada Reck' } },
    ]);
    const [{ id }] = entries;
    expect(await own.run('open_story', id)).toMatchObject({
      sources: [{ text: 'Building the barrier cost £48 million.' }],
      review: { note: 'For Friday' },
    });
    const { file } = await own.run('export_reports', {
      ids: [id],
      format: 'docx',
      include_private: true,
    });
    const bytes = (await contentOf(file)) as Uint8Array;
    expect(commentsIn(bytes)).toMatchObject([
      { on: '£84 million', says: expect.stringContaining('Rang the treasurer') },
    ]);
    expect(partsOf(bytes)['word/document.xml']).toContain('<w:b/>');
  },
);
