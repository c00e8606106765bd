// The model is far too small to check facts. It tests the protocol, and the guards against nonsense.
import { afterAll, expect, test } from 'vitest';
import { installLlama, LLAMA_MODEL, startLlama } from '../support/llama';
import { checkWithLlm } from '../support/llm-checks';

const KEY = 'sk-test-81Hq27ZtVb';

installLlama();
const server = await startLlama(KEY);
afterAll(server.close);
const llm = { provider: 'llama-cpp', url: server.origin, model: LLAMA_MODEL, key: KEY };

test.each(['llama-cpp', 'openai-compatible'])(
  'as %s, a real server answers in the schema and a false claim is not TRUE',
  async (provider) => {
    const claims = ['The Harwick Tower is 500 metres tall.'];
    const { code, rows } = await checkWithLlm(claims, { ...llm, provider });
    expect(rows).toMatchObject([{ verdict: expect.stringMatching(/^(FALSE|UNCERTAIN)$/) }]);
    expect(code).toBe(0);
  },
);

test('a real server refuses a wrong key', async () => {
  const { rows } = await checkWithLlm(['The Harwick Tower is tall.'], { ...llm, key: 'sk-wrong' });
  expect(rows).toMatchObject([{ error: expect.stringContaining('llama.cpp refused the key') }]);
});
