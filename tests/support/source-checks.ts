// What any source that holds the sample library must be able to do.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { fromJsonLines, runCli, toJsonLines } from './cli';
import { listenWith } from './json-server';

export const SAMPLES = 'www/sample-library.jsonl';
export const TRUE_CLAIM = 'The Saltmarsh Bridge opened to traffic in 1932.';
const FALSE_CLAIM = 'The Ammer flood barrier cost £84 million to build.';

export const samples = () => fromJsonLines(readFileSync(SAMPLES, 'utf8'));

/** `--set` options for one source. */
export function setOptions(source: string, settings: Record<string, string>): string[] {
  return Object.entries(settings).flatMap(([name, value]) => [
    '--set',
    `${source}.${name}=${value}`,
  ]);
}

export async function checkClaims(claims: string[], options: string[], env = {}) {
  const input = toJsonLines(claims.map((claim, id) => ({ id, claim })));
  const args = ['batch', 'check', '-', '--no-cache', ...options];
  const { stdout, stderr } = await runCli(args, { input, env });
  const rows = fromJsonLines(stdout);
  expect(rows, stderr).toHaveLength(claims.length);
  return rows;
}

export async function expectSampleVerdicts(source: string, settings: Record<string, string>) {
  const options = ['--sources', source, ...setOptions(source, settings)];
  const rows = await checkClaims([TRUE_CLAIM, FALSE_CLAIM], options);
  expect(rows.map((row) => row.verdict ?? row.error)).toEqual(['TRUE', 'FALSE']);
  expect(rows[1].citations[0]).toMatchObject({
    status: 'supported',
    quote: expect.stringContaining('£48 million'),
    title: 'Audit of the Ammer flood barrier',
    date: '2025-11-20',
  });
}

/** What `plumbline sources test` prints. */
export async function testConnection(source: string, settings: Record<string, string>) {
  const { stdout, stderr } = await runCli([
    'sources',
    'test',
    source,
    ...setOptions(source, settings),
  ]);
  return stdout + stderr;
}

/** The samples' passages with their vectors, as a push to Elasticsearch sends them. */
export async function embeddedSamples() {
  const rows = [];
  const cluster = await listenWith(({ url }, body) => {
    if (url.endsWith('/_mapping')) return [404, {}];
    const sent = url.endsWith('/_bulk') ? fromJsonLines(body).filter((line) => !line.index) : [];
    rows.push(...sent);
    return [200, { items: sent.map(() => ({ index: { status: 201 } })), deleted: 0 }];
  });
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-'));
  await runCli(['library', 'add', SAMPLES, '--library', folder]);
  const target = ['elasticsearch', ...setOptions('elasticsearch', { url: cluster.origin })];
  const pushed = await runCli(['library', 'push', ...target, '--library', folder]);
  cluster.close();
  rmSync(folder, { recursive: true });
  expect(pushed.code, pushed.stderr).toBe(0);
  return rows;
}
