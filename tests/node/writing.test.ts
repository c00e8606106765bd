// Outputs and stored records: nothing is written over, and nothing is left open to others.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  cpSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { OUTPUT_KINDS } from '../../pkg/cli/output-kinds';
import { nodeCore } from '../../pkg/runtime/node';
import { FileStore } from '../../pkg/storage/file-store';
import { CLI, NO_SOURCES, runCli, scratchFolder } from '../support/cli';

const scratch = scratchFolder();
const read = (path: string) => readFileSync(path, 'utf8');
const modeOf = (path: string) => statSync(path).mode & 0o777;

function copyOfStored(name: string) {
  cpSync('tests/fixtures/stored-by-0.1', scratch.path(name), { recursive: true });
  const [records, library] = [scratch.path(`${name}/records`), scratch.path(`${name}/library`)];
  const cli = (...args: string[]) => runCli(args, { env: { PLUMBLINE_RECORDS: records } });
  const keyLike = (start: string) => readdirSync(records).find((key) => key.startsWith(start))!;
  return { records, library, cli, keyLike };
}

test('a backup is replaced only by a whole one', async () => {
  const { records, cli, keyLike } = copyOfStored('backup');
  const file = scratch.path('backup.jsonl');
  symlinkSync(file, scratch.path('latest'));
  for (const name of [file, scratch.path('latest')])
    expect((await cli('history', 'backup', name)).code).toBe(0);
  expect([lstatSync(scratch.path('latest')).isSymbolicLink(), modeOf(file)]).toEqual([true, 0o600]);
  const good = read(file);

  const mistyped = await runCli(['history', 'backup', file]);
  expect(mistyped).toMatchObject({ code: 1, stderr: expect.stringContaining('is empty') });
  const report = `${records}/${keyLike('history.report.')}`;
  truncateSync(report, 10);
  const { code, stderr } = await cli('history', 'backup', file);
  expect([code, read(file).split('\n').sort()]).toEqual([1, good.split('\n').sort()]);
  expect(stderr).toContain(report);

  await cli('history', 'backup', scratch.path('rest.jsonl'));
  expect(read(scratch.path('rest.jsonl')).trim().split('\n')).toHaveLength(3);
});

test('no output replaces an input, another kind of file, or something with nothing', async () => {
  const { library, cli, keyLike } = copyOfStored('kinds');
  const id = keyLike('history.card.').split('.').at(-1)!;
  const [pdf, report, shelf] = ['mine.pdf', 'r.json', 'shelf.jsonl'].map(scratch.path) as [
    string,
    string,
    string,
  ];
  const asJson = ['--format', 'json', '--include-private', '--output', report];
  scratch.write('mine.pdf', '%PDF-1.4');
  mkdirSync(scratch.path('empty'));
  await cli('export', id, ...asJson);
  await cli('library', 'export', shelf, '--library', library);
  const printed = JSON.stringify(JSON.parse(read(report)).entries[0].report);
  const input = scratch.write('printed.json', printed);
  for (const [file, cause, ...args] of [
    [pdf, 'not an export of a library', 'library', 'export', pdf, '--library', library],
    [shelf, 'library is empty', 'library', 'export', shelf, '--library', scratch.path('empty')],
    [shelf, 'not a backup', 'history', 'backup', shelf],
    [input, 'an input', 'export', input, '--include-private', '--output', input],
  ] as [string, string, ...string[]][]) {
    const before = read(file);
    expect(await cli(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
    expect(read(file)).toBe(before);
  }
  expect((await cli('export', id, ...asJson)).code).toBe(0);
});

test('each export is known as its own kind, and as no other', async () => {
  const { records } = copyOfStored('signs');
  const core = nodeCore({ records, cache: scratch.path('signs/results') });
  onTestFinished(() => core.close());
  const kindsOf = (content: string) =>
    Object.entries(OUTPUT_KINDS).flatMap(([kind, { sign }]) => (sign.test(content) ? kind : []));
  const formats = ['text', 'markdown', 'html', 'json', 'csv', 'ris', 'bibtex'] as const;
  for (const { id, kind } of (await core.run('list_history', {})).entries) {
    for (const format of kind === 'check' ? [...formats, 'claim-review' as const] : formats) {
      const { file } = await core.run('export_reports', {
        ids: [id],
        format,
        include_private: true,
      });
      expect(kindsOf(file!.text), `${kind} as ${format}`).toEqual([format]);
    }
  }
  for (const own of ['# My story\n\nFares rose.', 'id,date\n1,2020', '<html><p>Mine', '{"a": 1}'])
    expect(kindsOf(own)).toEqual([]);
  expect(kindsOf('TY  - JOUR\r\nTI  - Eels\r\nAB  - Eels swim.\r\nY2  - 2020\r\nER  - ')).toEqual(
    [],
  );
});

test('a disk that fills up is named, for a file and for standard output', async () => {
  const { records, cli } = copyOfStored('full');
  const file = scratch.path('full.jsonl');
  await cli('history', 'backup', file);
  const good = read(file);
  const env = { ...process.env, PLUMBLINE_RECORDS: records, OUT: scratch.path('out') };
  for (const command of [`history backup "${file}"`, 'history list --json > "$OUT"']) {
    const script = `ulimit -f 1 && exec "$0" "$1" ${command}`;
    expect(
      spawnSync('sh', ['-c', script, process.execPath, CLI], { env, encoding: 'utf8' }),
    ).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('cannot be written: the disk is full'),
    });
  }
  expect(read(file)).toBe(good);
  expect(readdirSync(scratch.path('.')).filter((name) => name.endsWith('.unfinished'))).toEqual([]);
});

test("stored files are the user's alone, and other files are left as they are", async () => {
  const { records, library, cli } = copyOfStored('modes');
  const foreign = scratch.write('modes/library/README.txt', 'Mine.');
  const files = () =>
    [records, library].flatMap((at) => readdirSync(at).map((key) => `${at}/${key}`));
  for (const file of files()) chmodSync(file, 0o644);
  await cli('library', 'move', 'talk', '--collection', 'talks', '--library', library);
  expect(files().filter((file) => modeOf(file) !== 0o600)).toEqual([foreign]);
  expect(modeOf(records)).toBe(0o700);
});

test('a folder that is read-only fails with its cause, and is not taken for a locked one', async () => {
  const folder = scratch.path('read-only');
  mkdirSync(folder, 0o555);
  // Root may write anywhere.
  if (process.geteuid?.() === 0) {
    process.seteuid?.(65534);
    onTestFinished(() => process.seteuid?.(0));
  }
  await expect(new FileStore(folder).swap('key', undefined, new Uint8Array())).rejects.toThrow(
    `${folder} is read-only`,
  );
}, 30_000);

test('a damaged record is named with its file and the way back', async () => {
  const { records, cli } = copyOfStored('damaged');
  const shared = scratch.write('shared.json', (await cli('domains', 'list', '--json')).stdout);
  for (const key of ['domains', 'pseudonyms.json']) truncateSync(`${records}/${key}`, 10);
  const check = await cli('check', '--claim', 'Fares rose by 4%.', ...NO_SOURCES);
  expect(check.stderr).toMatch(`Its file is ${records}/domains. Restore the file from a backup`);
  expect((await cli('names', 'list')).stderr).toContain(`${records}/pseudonyms.json`);

  expect((await cli('domains', 'import', shared)).stdout).toContain('example.org  trusted');
  expect(read(`${records}/domains.damaged`)).toHaveLength(10);
});

test('Ctrl-C prints the verdicts that are finished', async () => {
  const { records, library } = copyOfStored('stopped');
  const claims = Array.from(
    { length: 30 },
    (_, n) => `The Ammer flood barrier cost £${48 + n} million.`,
  );
  const args = ['check', scratch.write('claims.txt', claims.join(' ')), '--library', library];
  const env = { ...process.env, PLUMBLINE_RECORDS: records };
  const child = spawn(process.execPath, [CLI, ...args, '--no-cache'], { env });
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => {
    stderr += chunk.toString();
    if (stderr.includes('Checking:') && !child.killed) child.kill('SIGINT');
  });
  const [stdout, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
  const finished = Number(/Stopped after (\d+) of 30 claims/.exec(stderr)?.[1]);
  expect([code, finished > 0 && finished < 30]).toEqual([1, true]);
  expect(stdout.match(/^[✓✗?] [A-Z]+/gm)).toHaveLength(finished);
});
