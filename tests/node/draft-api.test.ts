import { existsSync, readdirSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import { nodeCore } from '../../pkg/runtime/node';
import { AUDIT, HEARING, RIGHT, STORY, WRONG } from '../support/barrier-story';
import { scratchFolder } from '../support/cli';
import { commentsIn, partsOf } from '../support/comments';
import { wordOf } from '../support/files';
import { serveJson } from '../support/json-server';

const scratch = scratchFolder();
const plumbline = createPlumbline();
afterAll(() => plumbline.close());

test('sources are texts, files or addresses, and one that cannot be read is a warning', async () => {
  const missing = new URL(await serveJson(() => [404, {}]));
  const notes = (text: string) => new File([text], 'Notes.txt');
  const sources = [notes(AUDIT), notes(HEARING), 'The tide is high.', missing];
  const events: string[] = [];
  const onEvent = ({ type }: { type: string }) => void events.push(type);
  const report = await plumbline.draft(STORY.join(' '), { sources, onEvent });
  expect(report.sources.map(({ id }) => id).slice(0, 2)).toEqual(['Notes.txt', 'Notes.txt (2)']);
  expect(report.warnings).toMatchObject([{ kind: 'gone' }]);
  expect(events).toEqual(['notice', 'claims', ...STORY.map(() => 'sentence')]);
  expect((await plumbline.verify(report)).faults).toEqual([]);

  await expect(plumbline.draft(RIGHT, { sources: [missing] })).rejects.toThrow(
    'no readable source',
  );
  const stop = new AbortController();
  const stopped = plumbline.draft(WRONG, {
    sources: [AUDIT],
    signal: stop.signal,
    onEvent: () => stop.abort(),
  });
  await expect(stopped).rejects.toMatchObject({ failure: { kind: 'cancelled' } });
});

test('a sign-off stands until the text or a source changes', async () => {
  const report = await plumbline.draft(WRONG, { sources: [AUDIT] });
  const sign = { action: 'sign_off', name: 'Ada Reck' } as const;
  await expect(plumbline.desk(report, sign)).rejects.toThrow('1 point is still open');
  const change = { action: 'dismiss', sentence: 0, finding: 0, reason: 'Ilse Varga rang' } as const;
  const previous = await plumbline.desk(await plumbline.desk(report, change), sign);
  const again = (text: string, ...more: string[]) =>
    plumbline.draft(text, { sources: [AUDIT, ...more], previous });
  expect((await again(WRONG)).sign_off).toEqual(previous.sign_off);
  expect((await again(`${RIGHT} ${WRONG}`)).sign_off).toBeNull();
  expect((await again(WRONG, HEARING)).sign_off).toBeNull();

  const { file } = await plumbline.export(previous, 'html', { includePrivate: true });
  expect(file.text).toMatch(/Signed off:<\/b> Ada Reck[^]*Dismissed on .*: Ilse Varga rang/);
  const hiding = createPlumbline({ anonymize: true });
  const masked = await hiding
    .export(previous, 'json', { includePrivate: true, pseudonyms: true })
    .finally(() => hiding.close());
  expect(masked.file.text).not.toMatch(/Reck|Varga/);
  expect(await plumbline.verify(JSON.parse(masked.file.text))).toMatchObject({ passed: true });
});

test('an LLM and a source that are elsewhere get nothing unless this call says so', async () => {
  const asked = new Set<string>();
  const llm = { name: 'Ours', complete: async () => (asked.add('llm'), '{}') };
  const archive = { name: 'Archive', search: async () => (asked.add('archive'), []) };
  const own = createPlumbline({ llm, sources: [archive] });
  await own.draft(WRONG, { sources: [AUDIT] });
  expect([...asked]).toEqual([]);
  await own.draft(WRONG, { sources: [AUDIT], useRemoteSources: true });
  expect([...asked]).toEqual(['archive']);
  await own.draft(WRONG, { sources: [AUDIT], useLlm: true }).finally(() => own.close());
  expect([...asked]).toEqual(['archive', 'llm']);
});

test('a Word draft is exported as a copy of its file', async () => {
  const bytes = wordOf(`<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>${WRONG}</w:t></w:r></w:p>`);
  const original = { name: 'barrier.docx', bytes };
  const report = await plumbline.draft(original, { sources: [{ title: 'Audit', text: AUDIT }] });
  expect(await plumbline.export(report, 'docx')).toEqual({
    file: null,
    private_sources: ['Audit'],
  });
  const { file } = await plumbline.export(report, 'docx', { original, includePrivate: true });
  expect(commentsIn(file.bytes)).toMatchObject([{ on: '£84 million' }]);
  expect(partsOf(file.bytes)['word/document.xml']).toContain('<w:b/>');
});

test('a private window keeps nothing of a story', async () => {
  const [records, cache] = [scratch.path('records'), scratch.path('results')];
  const core = nodeCore({ records, cache });
  const own = { sources: [{ id: 'audit', title: 'Audit', text: AUDIT }], is_private: true };
  const report = await core.run('draft', { text: WRONG, ...own });
  expect(await core.run('keep_story', { report, ...own })).toEqual({ id: null, report });
  const change = { action: 'accept', sentence: 0, finding: 0 } as const;
  await core.run('act_on_story', { report, change, keep: true, is_private: true });
  core.close();
  expect([records, cache].filter(existsSync).flatMap((folder) => readdirSync(folder))).toEqual([]);
});
