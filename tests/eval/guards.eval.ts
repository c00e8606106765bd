// What the audit makes of LLMs that pass the exam and then misbehave. It tests the guards, and
// says nothing of any real model's accuracy.
import type { ClaimResult } from '../../pkg/core-types';
import { type Figures, type Folders } from '../../scripts/lib/measuring';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { BAD_LLMS, playRoles, type Roles } from '../support/scripted-llm';
import { checkClaim, corpusEngine, labelled } from './checking';
import { type ClaimRow, claimsOf, isHeldOut, sample, mapRows } from './support';

const SET = 'fool-me-twice';
const ROWS = 300;

export default async function guards(folders: Folders): Promise<Figures> {
  const run = await corpusEngine(folders, SET);
  const rows = sample(claimsOf(folders, SET).filter(isHeldOut), ROWS);
  const figures: Figures = {};
  const measure = async (name: string, llm?: { url: string; model: string }) => {
    await run('configure', {
      use_library: true,
      use_judge: true,
      judge: folders.judge,
      sources: [],
      llm: llm && { provider: 'openai-compatible', ...llm },
    });
    // A check that fails gives no verdict, right or wrong.
    const check = ({ claim }: ClaimRow) =>
      checkClaim(run, claim).catch(() => ({ state: 'failed' }) as ClaimResult);
    const results = await mapRows(name, rows, check);
    const { wrong, recall } = await run(
      'score',
      results.map((result, index) => labelled(rows[index].label, result)),
    );
    const failed = results.filter(({ state }) => state === 'failed').length;
    figures[name] =
      `${wrong} of ${rows.length} wrong, recall ${recall?.toFixed(2)}, ${failed} failed`;
    console.error(`${name}: ${figures[name]}`);
  };
  const script = async (name: string, roles: Roles) => {
    const server = await startLlmServer({ answer: playRoles(roles) });
    return measure(name, { url: server.url, model: LLM_MODEL }).finally(server.close);
  };

  await measure('No key');
  for (const [name, roles] of Object.entries(BAD_LLMS)) await script(name, roles);
  return figures;
}
