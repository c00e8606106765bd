// Scripted LLMs test the plumbing and the guards, never accuracy.
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { LLM_MODEL, type LlmServerOptions, startLlmServer } from '../support/llm-server';
import { BAD_LLMS, playRoles, scriptedAnswer } from '../support/scripted-llm';

const core = nodeCore({ cache: scratchFolder().path('results') });
afterAll(() => core.close());

const BRIDGE = 'The Harwick Bridge, which crosses the Tell estuary, opened to traffic in May 1936.';
const OPENED = 'opened to traffic in May 1936';

async function useLlm(answer: LlmServerOptions['answer'], use_judge = true) {
  const server = await startLlmServer({ answer });
  onTestFinished(server.close);
  const llm = { provider: 'openai-compatible' as const, url: server.url, model: LLM_MODEL };
  await core.run('configure', { use_library: false, sources: [], llm, use_judge });
  return { llm, calls: () => server.requests.filter(({ question }) => question).length };
}

async function check(text: string, source = BRIDGE) {
  const evidence = [{ id: '0', title: '', text: source }];
  return (await core.run('check', { text, one_claim: true, evidence, cache: 'off' })).claims[0];
}

const opened = (year: number) => check(`The Harwick Bridge opened in ${year}.`);

test('no verdict rests on a citation that fails the audit', async () => {
  await useLlm(
    scriptedAnswer([
      { claim: 'in 1950', verdict: 'false', quote: 'opened to traffic in May 1951' },
      { claim: 'in 1960', verdict: 'false', quote: OPENED, passage: 'P9' },
      { claim: 'in 1970', verdict: 'false' },
      { claim: 'in 1980', verdict: 'true', quote: OPENED },
      {
        claim: 'in 1990',
        verdict: 'false',
        quote: OPENED,
        explanation: 'It is well known that it is older.',
      },
    ]),
  );
  expect(await Promise.all([1950, 1960, 1970, 1980, 1990].map(opened))).toMatchObject([
    { verdict: 'UNCERTAIN', citations: [{ status: 'unsupported', verbatim: false }] },
    { verdict: 'UNCERTAIN', citations: [{ status: 'missing' }] },
    { verdict: 'UNCERTAIN', citations: [] },
    {
      verdict: 'UNCERTAIN',
      doubt: 'models_disagree',
      citations: [{ stance: 'supports', status: 'unsupported' }, { stance: 'refutes' }],
    },
    {
      verdict: 'UNCERTAIN',
      citations: [{ objection: expect.stringContaining('general knowledge') }],
    },
  ]);
});

test('a TRUE costs two calls, and a FALSE one more for its audited correction', async () => {
  const { calls } = await useLlm(
    playRoles({
      synthesise: ({ claim }) => ({
        verdict: claim.includes('1936') ? 'true' : 'false',
        quote: OPENED,
      }),
      correct: ({ claim }) => ({
        correction: `The Harwick Bridge opened in ${claim.includes('1963') ? 1936 : 1940}.`,
        quote: OPENED,
      }),
    }),
  );
  expect(await opened(1936)).toMatchObject({
    verdict: 'TRUE',
    citations: [{ status: 'supported', start: 52, end: 81 }],
  });
  expect(calls()).toBe(2);
  expect(await opened(1963)).toMatchObject({
    verdict: 'FALSE',
    correction: { citations: [{ status: 'supported' }] },
  });
  expect(calls()).toBe(5);
  expect(await opened(1970)).toMatchObject({
    verdict: 'FALSE',
    correction: { citations: [{ status: 'unsupported' }] },
  });
});

test('the critic can lower a verdict', async () => {
  await useLlm(
    playRoles({
      synthesise: () => ({ verdict: 'true', quote: OPENED }),
      criticise: () => 'There are two such bridges.',
    }),
  );
  expect(await opened(1936)).toMatchObject({
    verdict: 'UNCERTAIN',
    reason: 'The critic objects: There are two such bridges.',
  });
});

test.each(Object.keys(BAD_LLMS))('a model that misbehaves does no harm: %s', async (name) => {
  await useLlm(playRoles(BAD_LLMS[name]));
  expect((await opened(1936)).verdict).not.toBe('FALSE');
  expect((await opened(1963)).verdict).not.toBe('TRUE');
  expect((await check('The Harwick Bridge is popular with anglers.')).verdict).toBe('UNCERTAIN');
});

test('without the judge, only a model that passed the exam decides, and never against the figures', async () => {
  const agreeable = () => ({
    citations: [{ passage: 'P1', quote: OPENED }],
    explanation: '',
    verdict: 'true',
    confidence: 1,
  });
  const failing = await useLlm(agreeable, false);
  expect(await opened(1936)).toMatchObject({
    verdict: 'UNCERTAIN',
    reason: expect.stringContaining('exam'),
  });
  expect(await core.run('exam_result', failing.llm)).toMatchObject({ passed: false, total: 12 });

  const passing = await useLlm(playRoles(BAD_LLMS['Always says TRUE']), false);
  expect(await core.run('exam_result', passing.llm)).toBeNull();
  expect(await core.run('examine_llm', passing.llm)).toMatchObject({ passed: true, right: 12 });
  expect(await opened(1936)).toMatchObject({
    verdict: 'TRUE',
    decided_by: `${LLM_MODEL} and its critic`,
  });
  expect(await opened(1963)).toMatchObject({ verdict: 'UNCERTAIN' });
});

test('another language is checked through the LLM', async () => {
  await useLlm(
    scriptedAnswer([{ claim: 'Brücke', verdict: 'true', quote: 'wurde 1936 eröffnet' }]),
  );
  const source = 'Die Brücke von Marden ist aus Stein und wurde 1936 eröffnet.';
  expect(await check('Die Brücke von Marden wurde im Jahr 1936 eröffnet.', source)).toMatchObject({
    verdict: 'TRUE',
    decided_by: `${LLM_MODEL} and its critic`,
  });
});
