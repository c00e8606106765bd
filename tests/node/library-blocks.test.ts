// A file's tables, turns and datelines, through the built engine.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import { readText } from '../../pkg/cli/input';
import { fromJsonLines, runCli, scratchFolder } from '../support/cli';
import { read } from '../support/files';
import { SAMPLE_FILES } from '../support/sample-files';

const scratch = scratchFolder();
const plumbline = createPlumbline({ library: scratch.path('api'), sources: [] });
afterAll(() => plumbline.close());

const inLibrary = (name: string, ...args: string[]) =>
  runCli(['library', ...args, '--library', scratch.path(name)]);

async function exportedBlocks(name: string) {
  const path = scratch.path(`${name}.jsonl`);
  await inLibrary(name, 'export', path);
  const [, ...documents] = fromJsonLines(readFileSync(path, 'utf8'));
  return Object.fromEntries(documents.map(({ text, blocks }) => [text, blocks]));
}

test('blocks are stored, exported and imported as they were read', async () => {
  const names = ['call.vtt', 'fares.ods', 'fares.xlsx', 'page.html', 'reply.eml'];
  const files = names.map((name) => scratch.write(name, SAMPLE_FILES[name](2)));
  const documents = (
    await Promise.all(files.map((path) => read(path, readFileSync(path))))
  ).flatMap(({ documents }) => documents);
  expect(documents.filter(({ blocks }) => blocks)).toHaveLength(6);
  const expected = Object.fromEntries(documents.map(({ text, blocks }) => [text, blocks]));
  expect(await inLibrary('first', 'add', ...files)).toMatchObject({ code: 0 });
  expect(await exportedBlocks('first')).toEqual(expected);
  await inLibrary('second', 'import', scratch.path('first.jsonl'));
  expect(await exportedBlocks('second')).toEqual(expected);
});

test('the API takes the blocks that it gave, and refuses them with another text', async () => {
  const bytes = Buffer.from('Town,Passengers\nLeeds,3400');
  const [document] = (await plumbline.read({ name: 'a.csv', bytes })).documents;
  expect(document.blocks).toMatchObject([{ kind: 'table', columns: ['Town', 'Passengers'] }]);
  const cut = { ...document, id: 'cut', text: 'Leeds' };
  const cause = '“cut” has a block, number 1, that lies outside the text';
  expect(await plumbline.library.add([document, cut])).toMatchObject({
    added: 1,
    refused: [{ message: expect.stringContaining(cause) }],
  });
  expect(await exportedBlocks('api')).toEqual({ [document.text]: document.blocks });
  const claim = 'Leeds had 3,400 passengers.';
  const { claims } = await plumbline.check(claim, { evidence: [document] });
  expect(claims[0].verdict).toBe('TRUE');
  await expect(plumbline.check(claim, { evidence: [cut] })).rejects.toThrow(cause);
  const malformed = { ...document, blocks: [{ kind: 'turn', start: -1, end: 2 }] };
  await expect(plumbline.check(claim, { evidence: [malformed] })).rejects.toMatchObject({
    failure: { kind: 'input' },
  });
});

test('an e-mail is checked without its attachments', async () => {
  const path = scratch.write('note.eml', SAMPLE_FILES['reply.eml'](1));
  expect(await readText(path, {})).toMatchObject({ title: 'Fares', date: '2025-03-04' });
});
