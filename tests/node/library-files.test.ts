// What a file's next version does to the library, on the command line and through the API.
import {
  cpSync,
  mkdirSync,
  readdirSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import type { DocumentInfo, SearchHit } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { runCli, scratchFolder } from '../support/cli';

const scratch = scratchFolder();

function libraryAt(name: string) {
  const run = (...args: string[]) => runCli(['library', ...args, '--library', scratch.path(name)]);
  const json = async (...args: string[]) => JSON.parse((await run(...args, '--json')).stdout);
  const list = async (): Promise<DocumentInfo[]> => (await json('list')).documents;
  return { run, json, list };
}

function apiAt(name: string) {
  const plumbline = createPlumbline({ library: scratch.path(name) });
  onTestFinished(() => plumbline.close());
  return plumbline.library;
}

const idsOf = (hits: SearchHit[]) => hits.map(({ doc_id }) => doc_id);

test("a folder's files go in, each with its own rows, and a file is removed by its name", async () => {
  const { run, json, list } = libraryAt('papers/library');
  mkdirSync(scratch.path('papers/2025'), { recursive: true });
  symlinkSync(scratch.path('papers'), scratch.path('papers/2025/loop'));
  scratch.write('papers/.hidden.txt', 'Nobody asked for this.');
  scratch.write('papers/empty.txt', '');
  const leeds = scratch.write(
    'papers/leeds.csv',
    'id,text\n1,Leeds has 3 ferries.\n2,Leeds has 2 piers.',
  );
  const hull = scratch.write(
    'papers/2025/hull.csv',
    'id,text\n1,Hull has 3 ferries.\n2,Hull has 2 piers.',
  );
  expect(await run('add', scratch.path('papers'))).toMatchObject({
    code: 1,
    stdout: 'Documents: 4 added, 0 replaced, 0 unchanged.\n',
    stderr: expect.stringContaining('empty.txt is empty'),
  });

  rmSync(scratch.path('papers/empty.txt'));
  scratch.write('papers/leeds.csv', 'id,text\n1,Leeds has 3 ferries.');
  expect(await run('add', scratch.path('papers'))).toMatchObject({
    code: 0,
    stdout: 'Documents: 0 added, 0 replaced, 3 unchanged, 1 removed.\n',
    stderr: expect.stringContaining('no longer has: Leeds has 2 piers.'),
  });

  rmSync(hull);
  expect(await json('remove', hull)).toEqual({ removed: 2 });
  expect(await list()).toMatchObject([{ id: `${leeds}:1`, file: leeds }]);
});

test("the user's date outlives adding the file again, an export and an import", async () => {
  const [first, second] = [libraryAt('dated'), libraryAt('dated-copy')];
  const file = scratch.write('dalby.txt', 'The town of Dalby has 9,000 residents.');
  await first.run('add', file, '--date', '2015-03');
  scratch.write('dalby.txt', 'The town of Dalby has 9,100 residents.');
  expect(await first.json('add', file)).toMatchObject({ replaced: 1 });
  await first.run('export', scratch.path('dated.jsonl'));
  await second.run('import', scratch.path('dated.jsonl'));
  expect(await second.list()).toMatchObject([{ date: '2015-03', date_from: 'given' }]);

  expect(await second.json('date', file, '--date', '2016')).toEqual({ dated: 1 });
  expect(await second.list()).toMatchObject([{ date: '2016', date_from: 'given' }]);
  expect((await second.run('date', file, '--date', '2016-13')).code).toBe(2);
});

test('a save date is listed as one, and passes no filter', async () => {
  const core = nodeCore({ library: scratch.path('saved') });
  onTestFinished(() => core.close());
  const minutes = { title: 'Minutes', text: 'Fares rose.', date: '2026-01-05' };
  await core.run('add_documents', [{ id: 'a', ...minutes, date_from: 'saved' }]);
  const { run, json } = libraryAt('saved');
  expect((await run('list')).stdout).toContain('a\tMinutes\tsaved 2026-01-05');
  expect(await json('search', 'fares', '--mode', 'keyword', '--from', '2026')).toEqual({
    hits: [],
  });
});

test('the API keeps two files of one name, replaces by an id, and takes dates', async () => {
  const library = apiAt('api');
  const notes = (text: string) => new File([text], 'notes.txt');
  await library.add([notes('The mill on the Osk opened in 1901.')], { date: '2015' });
  expect(await library.add([notes('Otters eat fish.')], { collection: 'Wild' })).toMatchObject({
    added: 1,
    ids: ['notes.txt (2)'],
  });
  expect(await library.add([notes('The mill on the Osk opened in 1902.')])).toMatchObject({
    replaced: 1,
    ids: ['notes.txt'],
  });
  await library.add([{ id: 'memo.pdf', text: 'Fares rose.' }]);
  const memo = { id: 'memo.pdf', title: 'Pier', text: 'The pier is closed.', date: '2020' };
  expect(await library.add([memo])).toMatchObject({ replaced: 1 });
  expect(await library.setDate(['notes.txt (2)'], '2021-05-06')).toBe(1);
  const { documents } = await library.list();
  expect(documents.map(({ date, date_from }) => `${date} ${date_from}`)).toEqual([
    '2015 given',
    '2021-05-06 given',
    '2020 given',
  ]);
  await expect(library.add([notes('Eels swim.')], { date: 'May' })).rejects.toThrow('real date');

  await library.add([new File(['text\nFares rose.\nRents fell.'], 'rows.csv')]);
  expect(await library.remove(['rows.csv'])).toBe(2);
});

test('only what matches is a result', async () => {
  const library = apiAt('matches');
  const things = ['ferry', 'ferry', 'tram', 'school', 'bridge', 'museum', 'harbour', 'boat'];
  await library.add([
    ...things.map((thing, n) => ({
      id: `${n}`,
      text: `The council paid for a ${thing} in ${2010 + n}.`,
    })),
    new File(['---\nauthor: Signe Lindqvist\n---\nRents fell.'], 'housing_brief.md'),
  ]);
  expect(await library.search('zxqvbn plorf')).toEqual([]);
  expect(idsOf(await library.search('ferry')).sort()).toEqual(['0', '1']);
  for (const name of ['Lindqvist', 'housing_brief.md'])
    expect(idsOf(await library.search(name))).toEqual(['housing_brief.md']);
  await expect(library.search('ferry', { collections: ['nosuch'] })).rejects.toThrow(
    'no collection',
  );
});

test('damaged vectors hide no text, and the next search makes them again', async () => {
  cpSync('tests/fixtures/stored-by-0.1/library', scratch.path('cut'), { recursive: true });
  const blob = readdirSync(scratch.path('cut')).find((name) => name.endsWith('.vectors'));
  const path = scratch.path(`cut/${blob}`);
  truncateSync(path, statSync(path).size - 1);
  const { json } = libraryAt('cut');
  expect(await json('list')).toMatchObject({ total: 2, unindexed: 2 });
  expect(await json('export', scratch.path('cut.jsonl'))).toEqual({ exported: 2 });
  const { hits } = await json('search', 'cost of the storm defences', '--mode', 'vector');
  expect(idsOf(hits)[0]).toBe('sample/flood-barrier-audit');
  expect(await json('list')).toMatchObject({ total: 2, unindexed: 0 });
});

test('a file whose row version 0.1 stored is not doubled', async () => {
  cpSync('tests/fixtures/stored-by-0.1/library', scratch.path('old'), { recursive: true });
  const { json, list } = libraryAt('old');
  const { id, title, text } = await json('show', 'sample/flood-barrier-audit');
  const file = scratch.write('audit.jsonl', JSON.stringify({ id, title, text }));
  expect(await json('add', file)).toMatchObject({ added: 0 });
  expect(await list()).toHaveLength(2);
});

test.each([
  ['check', '--claim', 'Fares rose by 4%.'],
  ['library', 'list'],
  ['library', 'export'],
])('a collection that does not exist is named by %s %s', async (...command) => {
  cpSync('tests/fixtures/stored-by-0.1/library', scratch.path('plain'), { recursive: true });
  const options = ['--library', scratch.path('plain'), '--collection', 'nosuch'];
  expect(await runCli([...command, ...options])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('no collection “nosuch”'),
  });
});
