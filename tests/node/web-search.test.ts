// Each provider's contract is tested in Rust. These tests go through the built wasm and real HTTP.
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import { runCli, scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { LLM_MODEL, type LlmServerOptions, startLlmServer } from '../support/llm-server';
import { MODEL_PROSE } from '../support/provider-search';
import { serveAccounts, TRAM_CLAIM, TRAM_QUOTE, tramAnswer } from '../support/tram-news';

const KEY = 'sk-test-81Hq27ZtVb';
const scratch = scratchFolder();
const accounts = await serveAccounts();
afterAll(accounts.close);

async function start(provider: string, options: Partial<LlmServerOptions> = {}) {
  const search = () => [accounts.page];
  const server = await startLlmServer({ key: KEY, answer: tramAnswer, search, ...options });
  onTestFinished(server.close);
  return {
    ...server,
    llm: ['--llm-provider', provider, '--llm-url', server.url, '--llm-model', LLM_MODEL],
    searches: () => server.requests.filter(({ query }) => query !== undefined),
  };
}

async function check(options: string[], env = {}) {
  const args = ['check', '--claim', TRAM_CLAIM, '--json', '--no-cache', ...options];
  const { stdout, stderr } = await runCli(args, { env: { PLUMBLINE_LLM_KEY: KEY, ...env } });
  expect(stdout + stderr).not.toContain(KEY);
  expect(stdout).not.toContain(MODEL_PROSE);
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout).claims[0];
}

test.each([
  { provider: 'anthropic', mayFetch: false, is_snippet: false },
  { provider: 'openai', mayFetch: true, is_snippet: false },
  { provider: 'openrouter', mayFetch: false, is_snippet: true },
])('one $provider key gives a cited verdict', async ({ provider, mayFetch, is_snippet }) => {
  const { llm } = await start(provider);
  const [fetches, started] = [accounts.cookies.length, Date.now() - 1000];
  const allowed = mayFetch ? ['--allow-origin', accounts.url] : [];
  const claim = await check(['--sources', `${provider}-search`, '--no-judge', ...llm, ...allowed]);
  expect(claim.verdict).toBe('TRUE');
  const [citation] = claim.citations;
  expect(citation).toMatchObject({ quote: TRAM_QUOTE, is_snippet, status: 'supported' });
  expect(citation.link).toContain(`${accounts.page.url}#:~:text=Building`);
  expect(citation.passage).toContain(TRAM_QUOTE);
  expect(Date.parse(citation.read_at)).toBeGreaterThan(started);
  expect(accounts.cookies.slice(fetches)).toEqual(mayFetch ? [undefined] : []);
});

test('a key alone searches nothing, and a search is sent nothing of the library', async () => {
  const { url, searches, requests } = await start('anthropic');
  const settings = {
    library: scratch.path('notes'),
    llm: { provider: 'anthropic', url, model: LLM_MODEL, key: KEY },
    judge: false,
  } as const;
  const options = { oneClaim: true, cache: 'off' } as const;
  const unnamed = createPlumbline(settings);
  onTestFinished(unnamed.close);
  await unnamed.library.add([
    'The Kestrel Quay tram line was costly to build, says marmalade owl.',
  ]);
  await unnamed.check(TRAM_CLAIM, options);
  expect(searches()).toEqual([]);

  const named = createPlumbline({
    ...settings,
    sources: ['library', { kind: 'anthropic-search' }],
  });
  onTestFinished(named.close);
  await named.check(TRAM_CLAIM, options);
  expect(searches()[0].query).toBe(TRAM_CLAIM);
  expect(JSON.stringify(searches())).not.toContain('marmalade');
  expect(JSON.stringify(requests)).toContain('marmalade');
});

test('an answer from memory fails the check', async () => {
  const { llm } = await start('openrouter', { search: () => undefined });
  expect(await check(['--sources', 'openrouter-search', '--no-judge', ...llm])).toMatchObject({
    state: 'failed',
    failure: { message: expect.stringContaining('answered without searching') },
  });
});

test('a trace tells searches from LLM calls', async () => {
  const { llm, searches, requests } = await start('anthropic', { workspace: 'wrkspc_01' });
  const env = { PLUMBLINE_RECORDS: scratch.path('records') };
  const workspace = ['--llm-workspace', 'wrkspc_01'];
  await check(['--sources', 'anthropic-search', '--no-judge', ...llm, ...workspace], env);
  const read = async (...args: string[]) =>
    JSON.parse((await runCli(['trace', ...args, '--json'], { env })).stdout);
  const { job, spans } = await read('show', (await read('list')).jobs[0].id);
  const count = searches().length;
  expect(count).toBeGreaterThan(0);
  expect(job.totals).toMatchObject({ searches: count, llm_calls: requests.length - count });
  expect(spans.filter(({ kind }) => kind === 'search_call')).toHaveLength(count);
  expect(JSON.stringify(spans)).not.toContain(KEY);
});

test("the LLM's key goes to no other address, and a source can have its own", async () => {
  const [own, other] = [await start('anthropic'), await start('anthropic', { key: 'other-key' })];
  const args = [
    'sources',
    'test',
    'anthropic-search',
    '--set',
    `anthropic-search.url=${other.url}`,
  ];
  const refused = await runCli([...args, ...own.llm], { env: { PLUMBLINE_LLM_KEY: KEY } });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('a key of its own') });
  expect(other.requests).toEqual([]);

  const env = { PLUMBLINE_ANTHROPIC_SEARCH_KEY: 'other-key' };
  const { stdout } = await runCli([...args, '--set', 'anthropic-search.model=small'], { env });
  expect(stdout).toBe('Anthropic web search answered a trial search with 1 text.\n');
});

test("Tavily's trial needs no key, and says when it is spent", async () => {
  let isSpent = false;
  const url = await serveJson(({ headers }) => {
    if (headers['x-tavily-access-mode'] !== 'keyless')
      return [401, { detail: { error: 'No key' } }];
    if (isSpent) return [429, { error: { code: 'cap', window: 'day', retry_after_seconds: 9000 } }];
    return [200, { results: [{ url: accounts.page.url, raw_content: accounts.page.text }] }];
  });
  const options = ['--sources', 'tavily-trial', '--set', `tavily-trial.url=${url}`];
  expect((await check(options)).verdict).toBe('TRUE');
  isSpent = true;
  expect((await check(options)).failure).toMatchObject({
    kind: 'quota',
    next_step: expect.stringContaining('Try again in 3 hours'),
  });
});
