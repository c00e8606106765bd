import { afterAll, beforeAll, expect, test } from 'vitest';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { listenWith } from '../support/json-server';
import { LLM_MODEL, type LlmServer, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';

const KEY = 'sk-trace-81Hq27ZtVb';
const CLAIM = 'The Harwick Bridge opened in 1936.';
const scratch = scratchFolder();
const core = nodeCore({ cache: scratch.path('results'), records: scratch.path('records') });
const exported: string[] = [];
const collector = await listenWith((_, body) => (exported.push(body), [200, {}]));
let llm: LlmServer;
let onQuestion = (): unknown => undefined;

const check = (request = {}, options = {}) => {
  const evidence = [{ id: 'a', title: 'Harwick Bridge', text: CLAIM }];
  return core.run('check', { text: CLAIM, one_claim: true, evidence, ...request }, options);
};

beforeAll(async () => {
  const explanation = `A careless server repeats ${KEY}.`;
  const answer = scriptedAnswer([{ claim: CLAIM, verdict: 'true', quote: CLAIM, explanation }]);
  llm = await startLlmServer({ key: KEY, answer: (asked) => onQuestion() ?? answer(asked) });
  await core.run('configure', {
    use_library: false,
    use_judge: false,
    sources: [],
    llm: { provider: 'openai-compatible', url: llm.url, model: LLM_MODEL, key: KEY },
    trace: { otlp: { url: collector.origin } },
  });
});
afterAll(async () => {
  core.close();
  collector.close();
  await llm.close();
});

test('a trace has the stages, each LLM call and cache hits, and no key', async () => {
  await check();
  await check();
  const { days, jobs } = await core.run('list_traces', null);
  const calls = llm.requests.length;
  expect(days).toMatchObject([{ totals: { jobs: 2, llm_calls: calls, cache_hits: 1, errors: 0 } }]);
  expect(days[0].totals.input_tokens).toBeGreaterThan(0);
  const trace = await core.run('get_trace', jobs[1].id);
  expect(trace?.spans.map(({ name }) => name)).toEqual(expect.arrayContaining(['hunt', LLM_MODEL]));
  const exchange = trace?.spans.find(({ exchange }) => exchange?.prompt.includes(CLAIM))?.exchange;
  expect(exchange?.reply).toContain('repeats [key]');
  expect(JSON.stringify(trace)).not.toContain(KEY);
  expect(exported).toHaveLength(2);
  expect(exported.join()).not.toMatch(/Harwick|sk-trace/);
});

test('a cancelled job is traced, and a private one is not', async () => {
  await core.run('clear_traces', null);
  exported.length = 0;
  await check({ is_private: true });
  expect([(await core.run('list_traces', null)).days, exported]).toEqual([[], []]);

  const cancel = new AbortController();
  onQuestion = () => new Promise(() => cancel.abort());
  await expect(check({ cache: 'off' }, { signal: cancel.signal })).rejects.toThrow();
  const latest = async () => (await core.run('list_traces', null)).jobs[0]?.failure?.kind;
  await expect.poll(latest).toBe('cancelled');
});
