import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));

export interface CliResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built command without blocking, so that servers in this process can answer it. */
export function runCli(
  args: string[],
  { input = '', env = {} }: { input?: string; env?: NodeJS.ProcessEnv } = {},
): Promise<CliResult> {
  // No run sees the results of another, or the user's, unless it names a folder itself.
  const results = join(tmpdir(), `plumbline-results-${randomUUID()}`);
  const records = join(results, 'records');
  const child = spawn(process.execPath, [CLI, ...args], {
    env: { ...process.env, PLUMBLINE_RESULTS: results, PLUMBLINE_RECORDS: records, ...env },
  });
  const result: CliResult = { code: null, stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (result.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (result.stderr += text));
  child.stdin.on('error', () => undefined).end(input);
  child.on('close', () => rmSync(results, { recursive: true, force: true }));
  return new Promise((resolve) => child.on('close', (code) => resolve({ ...result, code })));
}

export function toJsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export function fromJsonLines(text: string) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** A folder that is removed when the test file ends. Call it at the top of the file. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return {
    path: (name: string) => join(folder, name),
    write(name: string, content: string | Uint8Array) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    },
  };
}

/** For rows that bring their own evidence: a folder that holds no library, in place of Wikipedia. */
export const NO_SOURCES = [
  '--sources',
  'library',
  '--library',
  fileURLToPath(new URL('.', import.meta.url)),
];
