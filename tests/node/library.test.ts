import { mkdirSync, readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { nodeCore } from '../../pkg/runtime/node';
import { exportLibrary, importLibrary } from '../../pkg/runtime/transfer';
import { fromJsonLines, runCli, scratchFolder, toJsonLines } from '../support/cli';

const scratch = scratchFolder();
const at = (name: string) => ['--library', scratch.path(name)];
const json = async (name: string, ...args: string[]) =>
  JSON.parse((await runCli(['library', ...args, ...at(name), '--json'])).stdout);

const ROWS = [
  { id: 'ferry', title: 'Osk ferries', text: 'Three boats cross the strait daily.', date: '2020' },
  { id: 'flu', title: 'Influenza', text: 'Vaccination cut hospital admissions.', date: '2024-03' },
  { id: 'rent', title: 'Housing', text: 'Rents rose by 4% in the capital.', date: '2025-01-09' },
];

describe('the library commands', () => {
  beforeAll(async () => {
    const rows = scratch.write('rows.jsonl', toJsonLines(ROWS));
    expect(await json('main', 'add', rows, '--collection', 'news')).toMatchObject({ added: 3 });
    expect(await json('main', 'move', 'flu', '--collection', 'medical')).toEqual({ moved: 1 });
  });

  test('list counts collections, and a move keeps the vectors', async () => {
    expect(await json('main', 'list', '--collection', 'news')).toMatchObject({
      documents: [{ id: 'rent' }, { id: 'ferry' }],
      collections: [
        { name: 'medical', documents: 1 },
        { name: 'news', documents: 2 },
      ],
      unindexed: 0,
    });
  });

  test('search finds by meaning, within its filters', async () => {
    const { hits } = await json('main', 'search', 'ships', 'at', 'sea');
    expect(hits[0]).toMatchObject({ doc_id: 'ferry', quote: ROWS[0]?.text, collection: 'news' });
    const later = await json(
      'main',
      'search',
      'boats rents',
      '--from',
      '2021',
      '--collection',
      'news',
    );
    expect(later.hits).toMatchObject([{ doc_id: 'rent' }]);
  });

  test.each([
    ['keyword', undefined],
    ['vector', 'ferry'],
    ['hybrid', 'ferry'],
  ])('batch search --mode %s', async (mode, best) => {
    const input = toJsonLines([{ id: 1, claim: 'ships at sea' }, { id: 2 }]);
    const args = ['batch', 'search', '-', '--mode', mode, ...at('main')];
    const [found, failed] = fromJsonLines((await runCli(args, { input })).stdout);
    expect(found.hits[0]?.doc_id).toBe(best);
    expect(failed).toEqual({ id: 2, error: expect.stringContaining('no "claim"') });
  });

  test('an export restores the library, and remove names what is not there', async () => {
    const file = scratch.path('export.jsonl');
    expect(await json('main', 'export', file)).toEqual({ exported: 3 });
    expect(await json('copy', 'import', file)).toMatchObject({ added: 3 });
    expect(await json('copy', 'list')).toEqual(await json('main', 'list'));
    const again = await runCli(['library', 'export', ...at('copy')]);
    expect(again.stdout).toBe(readFileSync(file, 'utf8'));

    const removed = await runCli(['library', 'remove', 'flu', 'nothing', ...at('copy')]);
    expect(removed).toMatchObject({ code: 1, stdout: 'Documents: 1 removed.\n' });
    expect(removed.stderr).toContain('no document nothing');
    expect((await runCli(['library', 'show', 'flu', ...at('copy')])).code).toBe(1);
  });

  test('a file is known by its place, however the path is spelt', async () => {
    mkdirSync(scratch.path('b'));
    const first = scratch.write('notes.txt', 'The mill opened in 1901.');
    const second = scratch.write('b/notes.txt', 'The mill closed in 1977.');
    const added = await json('paths', 'add', first, second, '--collection', 'mill');
    expect(added).toMatchObject({ added: 2 });
    const respelt = relative('.', first);
    expect(await json('paths', 'add', respelt)).toMatchObject({ added: 0, unchanged: 1 });
    expect(await json('paths', 'show', respelt)).toMatchObject({ collection: 'mill' });
  });

  test.each([
    [['list', ...at('absent')], 1, 'no library at'],
    [['import', scratch.path('absent.jsonl'), ...at('main')], 1, 'does not exist'],
    [['import', scratch.path('rows.jsonl'), ...at('main')], 1, 'not an export'],
    [['export', scratch.path('absent/out.jsonl'), ...at('main')], 1, 'cannot be written'],
    [['search', 'rent', '--limit', '0', ...at('main')], 2, 'whole number'],
    [['list'], 2, '--library'],
  ])('refuses bad input, case %#', async (args, code, cause) => {
    const stderr = expect.stringContaining(cause);
    expect(await runCli(['library', ...args])).toMatchObject({ code, stderr });
  });
});

describe('the library tasks', () => {
  const from = nodeCore({ library: scratch.path('from') });
  const to = nodeCore({ library: scratch.path('to') });
  afterAll(() => [from, to].forEach((core) => core.close()));
  const documents = Array.from({ length: 12 }, (_, n) => ({
    id: `report-${n}`,
    title: `Report ${String(n).padStart(2, '0')}`,
    text: `Größe 𝒳 ${n}.\n\n${'The harbour was dredged again that year. '.repeat(11_000)}`,
    url: 'https://example.org/report.pdf',
    date: '2019-05',
    source: 'Port of Osk',
    authors: ['A. Lind'],
    licence: 'CC0',
    page_starts: [0, 400],
    collection: `shelf ${n % 2}`,
  }));
  beforeAll(async () => void (await from.run('add_documents', documents)));

  test('lists a page', async () => {
    expect(await from.run('list_documents', { offset: 10, limit: 5 })).toMatchObject({
      documents: [{ id: 'report-10' }, { id: 'report-11' }],
      total: 12,
      unindexed: 12,
    });
  });

  test('one long document does not crowd out the others', async () => {
    const hits = await from.run('search_library', { text: 'harbour', mode: 'keyword' });
    expect(new Set(hits.map((hit) => hit.doc_id)).size).toBe(10);
  });

  test('an export in several parts brings back every field', async () => {
    const file = await exportLibrary(from.run);
    expect(await importLibrary(to.run, file.stream())).toMatchObject({ added: 12, refused: [] });
    for (const one of documents) expect(await to.run('get_document', one.id)).toEqual(one);

    const cut = await importLibrary(to.run, file.slice(0, file.size >> 3).stream());
    expect(cut.refused.map(({ message }) => message)).toEqual([
      'Line 3 of the export is damaged.',
      'The export ends after 2 of its 12 documents.',
    ]);
    const newer = new Blob(['{"format":"plumbline-library-export","version":2}']);
    await expect(importLibrary(to.run, newer.stream())).rejects.toThrow('Update Plumbline');
  });

  test('an export and a read can be cancelled', async () => {
    const stop = new AbortController();
    const options = { signal: stop.signal, onEvent: () => stop.abort() };
    await expect(exportLibrary(from.run, {}, options)).rejects.toThrow('cancelled');
    const file = { name: 'a.txt', bytes: new TextEncoder().encode('Fares rose.') };
    await expect(from.readFile(file, options)).rejects.toThrow('cancelled');
    expect((await from.readFile(file)).documents).toMatchObject([{ text: 'Fares rose.' }]);
  });

  test('two embedders give each passage its own vector', async () => {
    const core = nodeCore({ library: scratch.path('shared'), embedders: 2 });
    const texts = Array.from({ length: 240 }, (_, n) => `Room ${n}${' east'.repeat(n % 3)}`);
    const id = (n: number) => String(n).padStart(3, '0');
    try {
      await core.run(
        'add_documents',
        texts.map((text, n) => ({ id: id(n), title: '', text })),
      );
      await core.run('index_library', null);
      for (const [n, text] of [...texts.entries()].slice(-8)) {
        const [hit] = await core.run('search_library', { text, mode: 'vector', limit: 1 });
        expect(hit).toMatchObject({ doc_id: id(n), score: expect.closeTo(1, 2) });
      }
    } finally {
      core.close();
    }
  });
});
