// Services that hang, refuse or recover.
import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import type { JobEvent, Settings } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { CLI, runCli, scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playRoles } from '../support/scripted-llm';

const scratch = scratchFolder();
const core = nodeCore({ cache: scratch.path('results'), records: scratch.path('records') });
afterAll(() => core.close());

const CLAIM = 'The Harwick Bridge opened in 1932.';
const evidence = [{ id: 'a', title: 'Bridges', text: 'In 1932 the Harwick Bridge was opened.' }];
const configure = (settings: Partial<Settings>) =>
  core.run('configure', { use_library: false, use_judge: true, sources: [], ...settings });
const llmAt = (url: string) => ({ provider: 'openai' as const, url, model: LLM_MODEL, key: 'k' });
const error = (status: number, code: string, headers = {}) =>
  Response.json({ error: { code, message: code } }, { status, headers });

async function llmThat(answer: Parameters<typeof startLlmServer>[0]['answer']) {
  const server = await startLlmServer({ answer });
  onTestFinished(server.close);
  return server;
}

test('a check names the LLM that it waits for, holds no other job up, and can be cancelled', async () => {
  const { url } = await llmThat(() => new Promise(() => undefined));
  await configure({ llm: llmAt(url) });
  const [events, stop] = [[] as JobEvent[], new AbortController()];
  const hanging = core.run(
    'check',
    { text: CLAIM, evidence, urgent: true },
    { onEvent: (event) => events.push(event), signal: stop.signal },
  );
  await expect
    .poll(() => events)
    .toContainEqual({ type: 'waiting', on: `your LLM (${LLM_MODEL})` });

  await configure({});
  const other = await core.run('check', { text: CLAIM, evidence, cache: 'off' });
  expect(other.claims).toMatchObject([{ verdict: 'TRUE' }]);
  stop.abort();
  await expect(hanging).rejects.toMatchObject({ failure: { kind: 'cancelled' } });
});

test.each([
  ['check', '--claim', 'The Ammer flood barrier cost £48 million.'],
  ['debate', 'The Ammer flood barrier was worth its cost.'],
])('so does the command %s, after a while', async (...command) => {
  const { url } = await llmThat(() => new Promise(() => undefined));
  const library = ['--library', scratch.path(command[0])];
  cpSync('tests/fixtures/stored-by-0.1/library', library[1], { recursive: true });
  const llm = ['--llm-url', url, '--llm-model', LLM_MODEL, '--no-judge'];
  const env = { ...process.env, PLUMBLINE_RESULTS: scratch.path('results') };
  const child = spawn(process.execPath, [CLI, ...command, ...library, ...llm], { env });
  onTestFinished(() => void child.kill());
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => (stderr += chunk.toString()));
  await expect.poll(() => stderr).toContain(`Waiting for your LLM (${LLM_MODEL})`);
});

test('a spent quota stops one job, the next asks again, and only calls that were sent count', async () => {
  let isSpent = true;
  const roles = playRoles({ synthesise: () => ({ verdict: 'uncertain' }) });
  const { url, requests } = await llmThat((question) =>
    isSpent ? error(429, 'insufficient_quota') : roles(question),
  );
  await configure({ llm: llmAt(url) });
  const before = (await core.run('usage', null)).today;
  const check = async () =>
    (await core.run('check', { text: CLAIM, one_claim: true, evidence, cache: 'off' })).claims;
  expect(await check()).toMatchObject([{ state: 'failed', failure: { kind: 'quota' } }]);
  isSpent = false;
  expect(await check()).toMatchObject([{ state: 'checked' }]);
  expect((await core.run('usage', null)).today - before).toBe(requests.length);
});

const claims = Array.from(
  { length: 30 },
  (_, n) => `The Osk ferry carried ${n + 40} cars in 2018.`,
);

test('a job of many claims stops asking a source that keeps refusing', async () => {
  let requests = 0;
  const url = await serveJson(() => (requests++, [500, { error: 'Overloaded' }]));
  await configure({ sources: [{ kind: 'tavily', url, key: 'k' }] });
  const report = await core.run('check', { text: claims.join(' '), cache: 'off' });
  expect(report.claims).toHaveLength(claims.length);
  for (const claim of report.claims)
    expect(claim).toMatchObject({ failure: { message: expect.stringContaining('Overloaded') } });
  expect(requests).toBeLessThan(6);
});

test('so does a batch, of an LLM', async () => {
  const { url, requests } = await llmThat(() => error(429, 'slow_down', { 'retry-after': '0' }));
  const input = claims.map((claim) => JSON.stringify({ claim, evidence: [claim] })).join('\n');
  const llm = ['--llm-provider', 'openai-compatible', '--llm-url', url, '--llm-model', LLM_MODEL];
  const { stdout } = await runCli(['batch', 'check', '-', '--no-judge', ...llm], { input });
  expect(stdout.match(/limiting the rate/g)).toHaveLength(claims.length);
  expect(requests.length).toBeLessThan(40);
});

test('a redirect is named as one', async () => {
  const server = createServer((_, response) => response.writeHead(308, { location: '/new' }).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  await expect(core.run('test_llm', llmAt(url))).rejects.toThrow('redirects to another address');
});
