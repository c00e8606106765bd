// Each provider's contract is tested in Rust. These tests go through the built wasm and real HTTP.
import { expect, onTestFinished, test } from 'vitest';
import { checkWithLlm } from '../support/llm-checks';
import { LLM_MODEL, type LlmServerOptions, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';

const KEY = 'sk-test-81Hq27ZtVb';
const CLAIM = 'The Harwick Tower is 330 metres tall.';
const DECIDERS = `${LLM_MODEL} and its critic`;
const agree = scriptedAnswer([{ claim: '330', verdict: 'true', quote: 'is 330 metres tall' }]);

async function start(answer: LlmServerOptions['answer'], provider = 'openai-compatible') {
  const server = await startLlmServer({ key: KEY, answer });
  onTestFinished(server.close);
  return { server, llm: { provider, url: server.url, model: LLM_MODEL, key: KEY } };
}

test.each(['anthropic', 'openai'])('%s gives a verdict', async (provider) => {
  const { llm } = await start(agree, provider);
  const { rows } = await checkWithLlm([CLAIM], llm);
  expect(rows).toMatchObject([{ verdict: 'TRUE', decided_by: DECIDERS }]);
});

test('a rate limit, cut-off output and a think block still end in the verdict', async () => {
  const troubles = [new Response('', { status: 429, headers: { 'retry-after': '1' } }), '{"citat'];
  const { llm } = await start(
    (question) => troubles.shift() ?? `<think>{"a": {</think>${JSON.stringify(agree(question))}`,
  );
  const { rows } = await checkWithLlm([CLAIM], llm);
  expect(rows).toMatchObject([{ verdict: 'TRUE', decided_by: DECIDERS }]);
});

test('a wrong key is a failure that does not repeat the key', async () => {
  const { llm } = await start(agree);
  const { code, rows, stdout, stderr } = await checkWithLlm([CLAIM], {
    ...llm,
    key: 'sk-Zy93Kd0w',
  });
  expect(code).toBe(1);
  expect(rows).toEqual([
    expect.objectContaining({ error: expect.stringMatching(/refused the key/) }),
  ]);
  expect(stdout + stderr).not.toContain('Zy93Kd0w');
});

test('a redirect does not carry the key to another server', async () => {
  const elsewhere = await start(agree, 'anthropic');
  const redirect = () => Response.redirect(`${elsewhere.server.url}/messages`, 307);
  const { server, llm } = await start(redirect, 'anthropic');
  const { code } = await checkWithLlm([CLAIM], llm);
  expect(code).toBe(1);
  expect(server.requests).not.toEqual([]);
  expect(elsewhere.server.requests).toEqual([]);
});

test('a spent quota stops the requests, and every claim says so', async () => {
  const error = { code: 'insufficient_quota', message: 'You exceeded your current quota.' };
  const { server, llm } = await start(() => Response.json({ error }, { status: 429 }));
  const claims = Array.from({ length: 8 }, (_, n) => `The Harwick Tower is 33${n} metres tall.`);
  const { rows } = await checkWithLlm(claims, llm);
  expect(rows).toMatchObject(claims.map(() => ({ error: expect.stringMatching(/is spent/) })));
  expect(server.requests.length).toBeLessThan(claims.length);
});
