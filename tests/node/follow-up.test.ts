// An LLM's follow-up questions: they are searched once, and never carry private text to a service.
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playDeliberation } from '../support/scripted-deliberation';
import { playRoles } from '../support/scripted-llm';

const scratch = scratchFolder();
const core = nodeCore({
  cache: scratch.path('results'),
  records: scratch.path('records'),
  library: scratch.path('library'),
});
afterAll(() => core.close());

const CLAIM = 'The designer of the Harwick Bridge was Danish.';
const PLANTED = 'violet marmalade protocol';
const DESIGNER = 'The Harwick Bridge was designed by Ove Lindqvist.';
const BORN = 'Ove Lindqvist was a Danish engineer, born in Aarhus.';

/** Returns what the web search was sent. The LLM asks about whatever it has read. */
async function setUp(use_library: boolean) {
  const searches: string[] = [];
  const url = await serveJson((_, body) => {
    searches.push(body);
    const [id, text] = body.includes('Lindqvist') ? ['b', BORN] : ['a', DESIGNER];
    return [
      200,
      {
        results: [
          { url: `https://example.org/${id}`, title: id, content: text, raw_content: text },
        ],
      },
    ];
  });
  const roles = playRoles({
    synthesise: ({ passages }) =>
      passages.some(({ text }) => text === BORN)
        ? { verdict: 'true', quote: [DESIGNER, BORN] }
        : {
            verdict: 'uncertain',
            questions: [
              `Who was Ove Lindqvist? ${JSON.stringify(passages).includes(PLANTED) ? PLANTED : ''}`.trim(),
              'Where was Ove Lindqvist born?',
              'A third question?',
            ],
          },
  });
  const quotesTheMemo = { queries: ['Harwick Bridge designer'], turns: [] };
  const speakers = playDeliberation(
    { for: quotesTheMemo, against: { queries: [PLANTED], turns: [] } },
    roles,
  );
  const server = await startLlmServer({ answer: speakers });
  onTestFinished(server.close);
  const llm = { provider: 'openai-compatible' as const, url: server.url, model: LLM_MODEL };
  await core.run('add_documents', [
    {
      id: 'memo',
      title: 'Memo',
      text: `The designer of the Harwick Bridge followed the ${PLANTED}.`,
    },
  ]);
  await core.run('configure', {
    use_library,
    use_judge: true,
    llm,
    sources: [{ kind: 'tavily', url, key: 'k' }],
  });
  return searches;
}

const check = async () =>
  (await core.run('check', { text: CLAIM, one_claim: true, cache: 'off' })).claims[0];

test('up to two questions are searched, and their answers can settle the claim', async () => {
  const searches = await setUp(false);
  expect(await check()).toMatchObject({
    verdict: 'TRUE',
    trail: { queries: [CLAIM, 'Who was Ove Lindqvist?', 'Where was Ove Lindqvist born?'] },
  });
  expect(searches).toHaveLength(3);
});

test('a question that was written after reading private text stays on the device', async () => {
  const searches = await setUp(true);
  expect(await check()).toMatchObject({
    verdict: 'UNCERTAIN',
    trail: { queries: expect.arrayContaining([expect.stringContaining(PLANTED)]) },
  });
  expect(searches).toEqual([expect.stringContaining('designer of the Harwick Bridge')]);
});

test('so does the query of a debater who has heard private text', async () => {
  const searches = await setUp(true);
  const debate = await core.run('debate', { text: CLAIM, rounds: 1 });
  expect(debate.searches.map(({ search }) => search.query)).toContain(PLANTED);
  expect(searches).not.toEqual([]);
  expect(searches.join()).not.toContain(PLANTED);
});
