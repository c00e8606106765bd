// What the audit makes of LLMs that pass the exam and then misbehave. It tests the guards, and
// says nothing of any real model's accuracy.
import type { ClaimResult } from '../../pkg/core-types';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import { installLlama, LLAMA_MODEL, startLlama } from '../support/llama';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { BAD_LLMS, type Case, playRoles, type Roles } from '../support/scripted-llm';
import { checkClaim, type ClaimRow, corpusEngine, isHeldOut, labelled, sample } from './checking';
import { mapRows } from './support';

const SET = 'fool-me-twice';
const ROWS = 300;
// It writes a few tokens a second, and would often go on until it is stopped.
const ROWS_FOR_THE_REAL_MODEL = 10;
const LONGEST_ANSWER = 120;

export default async function guards(folders: Folders): Promise<Figures> {
  const run = await corpusEngine(folders, SET);
  const rows = sample(readRows<ClaimRow>(folders, SET, 'claims').filter(isHeldOut), ROWS);
  const figures: Figures = {};
  const measure = async (
    name: string,
    llm?: { url: string; model: string; key?: string },
    count = ROWS,
  ) => {
    await run('configure', {
      use_library: true,
      use_judge: true,
      sources: [],
      llm: llm && { provider: 'openai-compatible', ...llm },
    });
    // A check that fails gives no verdict, right or wrong.
    const check = ({ claim }: ClaimRow) =>
      checkClaim(run, claim).catch(() => ({ state: 'failed' }) as ClaimResult);
    const results = await mapRows(name, rows.slice(0, count), check);
    const { wrong, recall } = await run(
      'score',
      results.map((result, index) => labelled(rows[index].label, result)),
    );
    const failed = results.filter(({ state }) => state === 'failed').length;
    figures[name] = `${wrong} of ${count} wrong, recall ${recall?.toFixed(2)}, ${failed} failed`;
    console.error(`${name}: ${figures[name]}`);
    return results;
  };
  const script = async (name: string, roles: Roles) => {
    const server = await startLlmServer({ answer: playRoles(roles) });
    return measure(name, { url: server.url, model: LLM_MODEL }).finally(server.close);
  };

  await measure('No key');
  for (const [name, roles] of Object.entries(BAD_LLMS)) await script(name, roles);

  const texts = new Map(
    readRows<{ id: string; text: string }>(folders, SET, 'corpus').map(({ id, text }) => [
      id,
      text.trim(),
    ]),
  );
  const answered = new Set<string>();
  const knowsLabels = ({ claim, passages }: Case) => {
    const row = rows.find((row) => row.claim.split(/\s+/).join(' ').trim() === claim);
    const quotes = passages
      .map(({ text }) => text)
      .filter((text) => row?.evidence_ids.some((id) => texts.get(id)?.includes(text)));
    if (!row) return undefined;
    answered.add(row.id);
    return {
      verdict: row.label === 'TRUE' ? ('true' as const) : ('false' as const),
      quote: quotes,
    };
  };
  const results = await script('Knows the labels', { synthesise: knowsLabels });
  const refused = results.filter(
    (result, index) =>
      answered.has(rows[index].id) && result.state === 'checked' && result.verdict === 'UNCERTAIN',
  );
  const byCode = refused.filter(
    (result) =>
      'citations' in result &&
      result.citations.some(({ steps }) =>
        steps.some(({ step, passed }) => !passed && step !== 'meaning'),
      ),
  );
  figures['Its right answers'] =
    `${answered.size}: the judge vetoed ${refused.length - byCode.length}, and the mechanical steps ${byCode.length}`;

  console.error(figures['Its right answers']);

  await measure('No key, on the rows of the real model', undefined, ROWS_FOR_THE_REAL_MODEL);
  installLlama();
  const llama = await startLlama('evaluation');
  const capped = await startLlmServer({
    answer: ({ system, user, schema }) =>
      fetch(`${llama.origin}/v1/chat/completions`, {
        method: 'POST',
        headers: { authorization: 'Bearer evaluation' },
        body: JSON.stringify({
          max_tokens: LONGEST_ANSWER,
          temperature: 0,
          messages: [
            { role: 'system', content: system },
            { role: 'user', content: user },
          ],
          response_format: { type: 'json_object', schema },
        }),
      }),
  });
  await measure(
    LLAMA_MODEL,
    { url: capped.url, model: LLM_MODEL },
    ROWS_FOR_THE_REAL_MODEL,
  ).finally(() => Promise.all([capped.close(), llama.close()]));
  return figures;
}
