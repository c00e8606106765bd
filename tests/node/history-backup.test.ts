// A backup never costs the user the only good copy of an entry. No model runs.
import { cpSync, readFileSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromJsonLines, runCli, scratchFolder, toJsonLines } from '../support/cli';

const ID = '831c376ce2e982dc';
const scratch = scratchFolder();
const history = (records: string, ...args: string[]) =>
  runCli(['history', ...args], { env: { PLUMBLINE_RECORDS: scratch.path(records) } });
const entriesIn = (file: string) =>
  fromJsonLines(readFileSync(file, 'utf8')).sort((a, b) => a.id.localeCompare(b.id));

async function backedUp(records: string): Promise<string> {
  cpSync('tests/fixtures/stored-by-0.1/records', scratch.path(records), { recursive: true });
  const file = scratch.path(`${records}.jsonl`);
  expect(await history(records, 'backup', file)).toMatchObject({ code: 0 });
  return file;
}

test('a damaged entry is named, and its copy in the earlier backup stays', async () => {
  const file = await backedUp('cut');
  const good = entriesIn(file);
  truncateSync(scratch.path(`cut/history.report.${ID}`), 100);

  const fresh = scratch.path('fresh.jsonl');
  const { stderr } = await history('cut', 'backup', fresh);
  expect(stderr).toContain(`${ID} is damaged, and was left out`);
  expect(entriesIn(fresh)).toEqual(good.filter(({ id }) => id !== ID));

  expect((await history('cut', 'backup', file)).stderr).toContain('keeps the copy');
  expect(entriesIn(file)).toEqual(good);
  await history('cut', 'restore', file);
  expect(await history('cut', 'show', ID)).toMatchObject({ code: 0 });
});

test('neither an empty history nor another one replaces a backup', async () => {
  const file = await backedUp('whole');
  const good = entriesIn(file);
  expect(await history('mistyped', 'backup', file)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('this history is empty'),
  });

  const others = Array.from({ length: 101 }, (_, number) => ({
    ...good.find(({ id }) => id === ID),
    id: number.toString(16).padStart(16, '0'),
  }));
  const restored = await history('other', 'restore', scratch.write('b.jsonl', toJsonLines(others)));
  expect(restored.stderr).toContain('Restoring: 100 of 101');
  expect((await history('other', 'backup', file)).stderr).toContain('has none of them');
  expect(entriesIn(file)).toEqual(good);
});
