// Verdicts on a set's claims, each searched for in the set's corpus.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ClaimResult, Failure, Finding } from '../../pkg/core-types';
import { PlumblineError } from '../../pkg/failure';
import type { RunTask } from '../../pkg/runtime/core';
import type { Figures, Folders } from '../../scripts/lib/measuring';
import { blindfold, corpusEngine, labelled, scoreFigures } from './checking';
import { type ClaimRow, claimsOf, DAY, isHeldOut, mapRows, sample } from './support';

export interface Saved extends ClaimRow {
  result: ClaimResult;
}

export const casesFolder = ({ work }: Folders): string => join(work, 'cases');

/** With `blind`, each claim's own evidence is hidden, so that any verdict is one too many. */
export async function measureVerdicts(
  folders: Folders,
  set: string,
  { blind = false } = {},
): Promise<Figures> {
  const run = await corpusEngine(folders, set);
  const { llm, judge, tuning = false } = folders;
  await run('configure', { use_library: true, use_judge: true, sources: [], llm, judge });
  if (llm && !(await run('exam_result', llm)))
    await run('examine_llm', llm).catch((failure: Failure) =>
      Promise.reject(new PlumblineError(failure)),
    );
  const half = claimsOf(folders, set).filter((row) => isHeldOut(row) !== tuning);
  const rows = sample(
    half.filter(({ evidence_ids }) => !blind || evidence_ids.length > 0),
    folders.rows,
  );
  const [name, hidden] = blind ? [`${set}, blind`, blindfold(folders, set)] : [set];
  const [saved, calls] = await countingRequests(() =>
    mapRows(name, rows, async (row) => ({ ...row, result: await check(run, row, hidden?.(row)) })),
  );
  const file = `${name}, ${tuning ? 'tuning' : 'held out'}, ${llm ? 'LLM' : 'no key'}, ${judge}.jsonl`;
  mkdirSync(casesFolder(folders), { recursive: true });
  writeFileSync(
    join(casesFolder(folders), file),
    saved.map((row) => `${JSON.stringify(row)}\n`).join(''),
  );

  const scores = await run(
    'score',
    saved.map(({ label, result }) => labelled(label, result)),
  );
  const failed = {
    [`${name}: failed checks`]: saved.filter(({ result }) => result.state === 'failed').length,
  };
  if (blind)
    return {
      [`${name}: verdicts, of ${scores.claims}`]: scores.verdicts / scores.claims,
      ...failed,
    };
  const ofLlm = llm && {
    ...llmFigures(set, saved),
    [`${set}: LLM calls for a claim`]: calls / rows.length,
  };
  return { ...scoreFigures(set, scores), ...failed, ...ofLlm };
}

async function check(run: RunTask, row: ClaimRow, exclude?: string[]): Promise<ClaimResult> {
  const request = { date: row.date ?? DAY, speaker: row.speaker ?? undefined, exclude };
  return (await run('check', { text: row.claim, one_claim: true, cache: 'off', ...request }))
    .claims[0];
}

/** The engine runs on this thread, and only its LLM is remote. */
async function countingRequests<T>(work: () => Promise<T>): Promise<[T, number]> {
  const { fetch } = globalThis;
  let requests = 0;
  globalThis.fetch = (...request) => (requests++, fetch(...request));
  try {
    return [await work(), requests];
  } finally {
    globalThis.fetch = fetch;
  }
}

function llmFigures(set: string, saved: Saved[]): Figures {
  const said = ({ trail }: Finding) => {
    const stance = trail.case?.exhibits.find(({ llm }) => typeof llm === 'number')?.stance;
    return stance && (stance === 'supports' ? 'TRUE' : 'FALSE');
  };
  const given = saved.flatMap(({ label, result }) =>
    result.state === 'checked' && said(result)
      ? [{ isRight: said(result) === label, stands: result.verdict === said(result) }]
      : [],
  );
  const surviving = (isRight: boolean) => {
    const own = given.filter((verdict) => verdict.isRight === isRight);
    return `${own.filter(({ stands }) => stands).length} of ${own.length}`;
  };
  return {
    [`${set}: the LLM's right verdicts that survive`]: surviving(true),
    [`${set}: its wrong ones that do`]: surviving(false),
  };
}
