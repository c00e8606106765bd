// The real command on a real folder, ended in the ways that processes and disks end.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, utimesSync, watch } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FileStore } from '../../pkg/storage/file-store';
import { unfinishedName } from '../../pkg/storage/unfinished';
import { CLI, fromJsonLines, runCli, scratchFolder } from '../support/cli';

const scratch = scratchFolder();
const textOf = (name: string) => `The ledger ${name} was closed in May.`;
const notes = (prefix: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${prefix}-${n}.txt`).map((name) =>
    scratch.write(name, textOf(name)),
  );
const unfinishedIn = (folder: string) =>
  readdirSync(folder).filter((name) => name.endsWith('.unfinished'));

/** `acknowledged` grows as the command reports each file stored. */
function startAdding(library: string, files: string[], launcher: string[] = []) {
  const [program = '', ...args] = [...launcher, process.execPath, CLI, 'library', 'add', ...files];
  const child = spawn(program, [...args, '--library', library]);
  let stderr = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  const acknowledged = () =>
    [...stderr.matchAll(/^Stored (.+)\n/gm)].map(([, path = '']) => basename(path));
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, stderr }));
  return { child, acknowledged, ended };
}

/** Every document is whole, and every acknowledged one is there. */
async function expectToHold(library: string, acknowledged: string[]) {
  const { code, stdout } = await runCli(['library', 'export', '--library', library]);
  expect(code).toBe(0);
  const documents = fromJsonLines(stdout).slice(1);
  for (const { id, text } of documents) expect(text).toBe(textOf(basename(id)));
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(documents.map(({ id }) => basename(id))).toEqual(expect.arrayContaining(acknowledged));
}

function killInMidWrite(child: ChildProcess, library: string, isDue: (name: string) => boolean) {
  const watcher = watch(library, (_, name) => {
    if (name?.endsWith('.unfinished') && isDue(name)) child.kill('SIGKILL');
  });
  child.on('close', () => watcher.close());
}

test.each([
  ['a blob', '.text.'],
  ['the manifest, under its lock', 'library.json.'],
])('kill -9 while it writes %s', async (what, part) => {
  const library = scratch.path(what);
  mkdirSync(library);
  const files = notes('kill', 200);
  const { child, acknowledged, ended } = startAdding(library, files);
  killInMidWrite(child, library, (name) => name.includes(part) && acknowledged().length >= 3);
  expect((await ended).signal).toBe('SIGKILL');
  await expectToHold(library, acknowledged());

  const next = startAdding(library, notes('after', 1));
  expect((await next.ended).code).toBe(0);
  await expectToHold(library, [...acknowledged(), 'after-0.txt']);
  expect(unfinishedIn(library)).toEqual([]);
});

test('Ctrl-C keeps what was acknowledged, and says so', async () => {
  const library = scratch.path('interrupted');
  const { child, acknowledged, ended } = startAdding(library, notes('stop', 200));
  await once(child.stderr, 'data');
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('Stopped') });
  await expectToHold(library, acknowledged());
});

test('a full disk is named, and loses nothing', async () => {
  const library = scratch.path('full');
  const large = scratch.write('large.txt', 'The harbour was dredged again. '.repeat(10_000));
  const limited = ['sh', '-c', 'ulimit -f 64 && exec "$@"', 'sh'];
  const { acknowledged, ended } = startAdding(library, [...notes('fits', 2), large], limited);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('is full') });
  expect(acknowledged()).toEqual(['fits-0.txt', 'fits-1.txt']);
  await expectToHold(library, acknowledged());
  expect(unfinishedIn(library)).toEqual([]);
});

test('two writers at once both get everything in', async () => {
  const library = scratch.path('shared');
  const files = [notes('left', 30), notes('right', 30)];
  const writers = files.map((own) => startAdding(library, own));
  for (const { ended } of writers) expect((await ended).code).toBe(0);
  await expectToHold(
    library,
    files.flat().map((path) => basename(path)),
  );
});

test("a write clears away dead writers' files, and no others", async () => {
  const folder = scratch.path('leftovers');
  mkdirSync(folder);
  const gone = spawn(process.execPath, ['--version']);
  await once(gone, 'close');
  const live = unfinishedName('live');
  const dead = unfinishedName('dead').replace(`-${process.pid}-`, `-${gone.pid}-`);
  const elsewhere = dead.replace(/\.\w{8}-/, '.00000000-');
  const [old, foreign] = [unfinishedName('old'), 'novel.unfinished'];
  for (const name of [live, dead, elsewhere, old, foreign]) scratch.write(`leftovers/${name}`, '');
  for (const name of [old, foreign]) utimesSync(join(folder, name), 0, 0);
  await new FileStore(folder).put('key', new Uint8Array());
  expect(unfinishedIn(folder).sort()).toEqual([elsewhere, live, foreign]);
});

test('a writer that sleeps through the loss of its lock overwrites nothing', async () => {
  const folder = scratch.path('taken over');
  const bytes = (text: string) => Buffer.from(text);
  const [sleeper, other] = [new FileStore(folder), new FileStore(folder)];
  await other.put('key', bytes('old'));
  vi.spyOn(sleeper, 'get').mockImplementationOnce(async (key) => {
    const seen = await other.get(key);
    utimesSync(join(folder, 'key.lock'), 0, 0);
    expect(await other.swap(key, bytes('old'), bytes('acknowledged'))).toBe(true);
    return seen;
  });
  expect(await sleeper.swap('key', bytes('old'), bytes('late'))).toBe(false);
  expect(await other.get('key')).toEqual(bytes('acknowledged'));
  expect(readdirSync(folder)).toEqual(['key']);
});
