import { expect, test } from 'vitest';
import { fromJsonLines, runCli, toJsonLines } from '../support/cli';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';

const evidence = [
  'The Harwick Bridge, which crosses the Tell estuary, opened to traffic in May 1936.',
];

test('no verdict rests on a citation that fails the audit', async () => {
  const server = await startLlmServer({
    answer: scriptedAnswer([
      { claim: 'in 1936', verdict: 'true', quote: 'opened to traffic in May 1936' },
      { claim: 'in 1950', verdict: 'true', quote: 'opened to traffic in May 1950' },
      { claim: 'in 1960', verdict: 'false', quote: 'opened to traffic in May 1936', passage: 'P9' },
      { claim: 'in 1970', verdict: 'true' },
      { claim: 'in 1980', verdict: 'true', quote: 'opened to traffic in May 1936' },
    ]),
  });
  const rows = [1936, 1950, 1960, 1970, 1980].map((id) => ({
    id,
    claim: `The Harwick Bridge opened in ${id}.`,
    evidence,
  }));
  const llm = ['--llm-url', server.url, '--llm-model', LLM_MODEL];
  const { stdout } = await runCli(['batch', 'check', '-', ...llm], { input: toJsonLines(rows) });
  await server.close();
  expect(fromJsonLines(stdout)).toMatchObject([
    {
      verdict: 'TRUE',
      decided_by: LLM_MODEL,
      citations: [{ status: 'supported', start: 52, end: 81 }],
    },
    { verdict: 'UNCERTAIN', citations: [{ status: 'unsupported', verbatim: false }] },
    { verdict: 'UNCERTAIN', citations: [{ status: 'missing' }] },
    { verdict: 'UNCERTAIN', citations: [] },
    { verdict: 'UNCERTAIN', doubt: 'models_disagree' },
  ]);
});
