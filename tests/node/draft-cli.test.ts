// A copy editor's way through a story on the command line.
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import type { DraftReport } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { AUDIT, HEARING, RIGHT, STORY, WRONG } from '../support/barrier-story';
import { runCli, scratchFolder } from '../support/cli';
import { commentsIn, partsOf } from '../support/comments';
import { wordOf } from '../support/files';
import { serveJson } from '../support/json-server';

const scratch = scratchFolder();
const cli = (args: string[], records = 'records') =>
  runCli(args, { env: { PLUMBLINE_RECORDS: scratch.path(records) } });
const json = async (args: string[], records?: string) =>
  JSON.parse((await cli([...args, '--json'], records)).stdout);
const storedIn = (records: string) =>
  readdirSync(scratch.path(records), { recursive: true, withFileTypes: true })
    .filter((it) => it.isFile())
    .map((it) => readFileSync(`${it.parentPath}/${it.name}`, 'utf8'))
    .join('\n');

mkdirSync(scratch.path('story'));
scratch.write('story/Audit.txt', AUDIT);
scratch.write('story/Hearing.txt', HEARING);
const TEXT = `\ufeff${STORY.join('\r\n\r\n')}\r\n`;
const file = scratch.write('story/draft.txt', TEXT);
const draft = ['draft', file, '--document', scratch.path('story')];
let first: DraftReport;

beforeAll(async () => void (first = await json(draft)));

test('offsets index the file as it stands, and the draft is not its own source', () => {
  expect(first.sentences.map(({ start, end }) => TEXT.slice(start, end).trim())).toEqual(STORY);
  const statuses = first.sentences.map(({ status }) => status);
  expect(statuses).toEqual(['confirmed', 'problem', 'problem', 'unconfirmed']);
  expect(first.sources.map(({ title }) => title)).toEqual(['Audit', 'Hearing']);
});

test('problems come first, and a source that cannot be read is named', async () => {
  const missing = `${await serveJson(() => [404, {}])}/minutes`;
  const photo = scratch.write('photo.png', Buffer.from('\x89PNG', 'latin1'));
  const { code, stdout, stderr } = await cli([...draft, photo, missing, '--no-history'], 'none');
  expect(stdout).toMatch(
    /^4 sentences, 2 sources: ✗ 2 problems · \? 1 unconfirmed · ✓ 1 confirmed/,
  );
  expect(stdout).toMatch(
    /£84 million \/ £48 million[^]*Audit[^]*\*never\*[^]*\*not\*[^]*Hearing[^]*UNCONFIRMED[^]*✓ 1\./,
  );
  expect(stderr).toMatch(/photo\.png is a damaged picture[^]*minutes/);
  expect(code).toBe(1);
  expect((await json(['history', 'list'], 'none')).total).toBe(0);

  const none = await cli(['draft', file, '--document', photo]);
  expect(none).toMatchObject({ code: 1, stdout: '' });
  expect(none.stderr).toContain('no readable source');
  expect((await cli(['draft', file])).code).toBe(2);
});

test('the same file continues its story, which is backed up and deleted whole', async () => {
  const core = nodeCore({ records: scratch.path('records') });
  const change = { action: 'own_check', sentence: 3, finding: 0, note: 'Rang the purser' } as const;
  await core.run('act_on_story', { report: first, change, keep: true }).finally(() => core.close());
  scratch.write('story/draft.txt', TEXT.replace('£84', '£48'));
  const second: DraftReport = await json(draft);
  expect(second.story).toBe(first.story);
  expect(second.sentences.map(({ change }) => change?.was)).toEqual([
    undefined,
    WRONG,
    undefined,
    undefined,
  ]);
  expect(second.sentences[3].findings[0].ruling.reason).toBe('Rang the purser');

  const { entries } = await json(['history', 'list', 'purser', '--kind', 'draft']);
  expect(entries).toMatchObject([{ text: RIGHT, desk: { problems: 1 } }]);
  const [{ id }] = entries;
  const shown = (await cli(['history', 'show', id])).stdout;
  expect(shown).toMatch(/Checked by a person on .* Rang the purser/);
  const saved = scratch.write('first.json', JSON.stringify(first));
  expect((await cli(['export', saved, '--include-private'])).stdout).toContain('Rang the purser');

  await cli(['history', 'backup', scratch.path('backup.jsonl')]);
  await cli(['history', 'restore', scratch.path('backup.jsonl')], 'restored');
  expect((await cli(['history', 'show', id], 'restored')).stdout).toBe(shown);
  expect(storedIn('restored')).toContain('You are welcome');

  expect((await json(['trace', 'list'])).jobs.filter(({ task }) => task === 'draft')).toHaveLength(
    2,
  );
  await cli(['history', 'remove', id]);
  expect(storedIn('records')).not.toMatch(/barrier|Varga|purser/);
});

test('another story in the same file does not replace the first', async () => {
  for (const text of [RIGHT, WRONG])
    await cli(
      ['draft', scratch.write('today.txt', text), '--document', scratch.path('story/Audit.txt')],
      'daily',
    );
  expect((await json(['history', 'list'], 'daily')).entries).toMatchObject([
    { text: WRONG },
    { text: RIGHT },
  ]);
});

test('a Word draft gets its comments in a copy, once she agrees, and none of it under pseudonyms', async () => {
  const paragraphs = STORY.map(
    (it) => `<w:p><w:r><w:rPr><w:i/></w:rPr><w:t>${it}</w:t></w:r></w:p>`,
  );
  const author = { 'docProps/core.xml': '<core><creator>Ilse Varga</creator></core>' };
  const word = scratch.write('barrier.docx', wordOf(paragraphs.join(''), author));
  const sources = ['Audit', 'Hearing'].map((name) => scratch.path(`story/${name}.txt`));
  const report = await json(['draft', word, '--document', ...sources], 'word');
  const saved = scratch.write('word.json', JSON.stringify(report));
  const write = (name: string, options: string[], records = 'word') =>
    cli(['export', saved, '--format', 'docx', '--output', scratch.path(name), ...options], records);
  const written = async (...args: Parameters<typeof write>) => {
    expect(await write(...args)).toMatchObject({ code: 0 });
    return readFileSync(scratch.path(args[0]));
  };

  expect((await write('out.docx', [])).stderr).toMatch(/private text from: .*Audit/);
  expect(existsSync(scratch.path('out.docx'))).toBe(false);
  const copy = await written('out.docx', ['--include-private']);
  expect(commentsIn(copy)[0].on).toBe('£84 million');
  expect(commentsIn(copy)[0].says).toMatch(/From: Audit\n“.*£48 million/);
  expect(partsOf(copy)['word/document.xml']).toContain('<w:i/>');
  expect((await write('out.docx', ['--include-private'])).stderr).toContain('left as it is');
  const named = await written('named.docx', ['--include-private', '--original', word], 'empty');
  expect(partsOf(named)).toEqual(partsOf(copy));
  const wrong = await write('wrong.docx', ['--include-private', '--original', sources[0]]);
  expect(wrong.stderr).toContain('not the Word file that was checked');

  const masked = await written('masked.docx', ['--include-private', '--anonymize']);
  expect(Object.values(partsOf(masked)).join()).not.toMatch(/Ilse|Varga/);
  expect(commentsIn(masked).at(-1).on).toBe(commentsIn(copy).at(-1).on);
});

test('verify takes the report, also under pseudonyms, and finds a changed status', async () => {
  const saved = scratch.write('verified.json', JSON.stringify(first));
  expect((await cli(['verify', saved])).stdout).toContain('fits its evidence');
  const how = ['--format', 'json', '--include-private', '--anonymize'];
  const masked = (await cli(['export', saved, ...how], 'masked')).stdout;
  expect(masked).not.toMatch(/Ilse|Varga|Brandt/);
  expect(masked).not.toContain(scratch.path(''));
  expect((await json(['verify', scratch.write('masked.json', masked)])).faults).toEqual([]);

  const forged = JSON.stringify(first).replace('"status":"problem"', '"status":"confirmed"');
  const { code, stdout } = await cli(['verify', scratch.write('forged.json', forged)]);
  expect([code, stdout]).toEqual([1, expect.stringContaining('does not follow from its case')]);
});
