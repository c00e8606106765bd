// What the evaluations of verdicts share.
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type {
  CheckRequest,
  ClaimResult,
  Document,
  Labelled,
  Scores,
  Verdict,
} from '../../pkg/core-types';
import { PlumblineError } from '../../pkg/failure';
import type { RunTask } from '../../pkg/runtime/core';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import { openEngine, rememberingModels } from '../support/in-thread';
import { type ClaimRow, withLibrary } from './support';

/**
 * An engine whose models' outputs are kept in `<work>/model-outputs.jsonl`, so that a run after a
 * change to the pipeline is quick. Delete that file after a change to the models.
 */
export async function checkingEngine(
  folders: Folders,
  library = 'none',
  results = join(folders.work, 'results'),
): Promise<RunTask> {
  mkdirSync(folders.work, { recursive: true });
  const file = join(folders.work, 'model-outputs.jsonl');
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  const outputs = new Map<string, unknown>(lines.map((line) => JSON.parse(line)));
  const callModel = await rememberingModels(outputs, (key, output) =>
    appendFileSync(file, `${JSON.stringify([key, output])}\n`),
  );
  const { run } = await openEngine(join(folders.work, library), callModel, results);
  await run('configure', { use_library: true, use_judge: true, sources: [], judge: folders.judge });
  return run;
}

/** An engine on the library of a set's corpus. */
export async function corpusEngine(folders: Folders, set: string): Promise<RunTask> {
  await withLibrary(folders, set, async () => undefined);
  return checkingEngine(folders, set);
}

export async function checkClaim(
  run: RunTask,
  text: string,
  request: Partial<CheckRequest> = {},
): Promise<ClaimResult> {
  const [result] = (await run('check', { text, one_claim: true, cache: 'off', ...request })).claims;
  if (result.state === 'failed') throw new PlumblineError(result.failure);
  return result;
}

export function labelled(label: Verdict, result: ClaimResult): Labelled {
  return result.state === 'checked'
    ? { label, verdict: result.verdict, confidence: result.confidence }
    : { label, verdict: null, confidence: 0 };
}

/** For each claim, every row of the corpus that shares a title with its evidence. */
export function blindfold(folders: Folders, set: string): (row: ClaimRow) => string[] {
  const corpus = readRows<Document>(folders, set, 'corpus');
  return ({ evidence_ids }) => {
    const titles = new Set(
      corpus.filter(({ id }) => evidence_ids.includes(id)).map(({ title }) => title),
    );
    return corpus.filter(({ title }) => titles.has(title)).map(({ id }) => id);
  };
}

export function asEvidence(texts: string[], titles: string[] = []): Document[] {
  return texts.map((text, index) => ({ id: String(index), title: titles[index] ?? '', text }));
}

export function scoreFigures(name: string, scores: Scores): Figures {
  return {
    [`${name}: claims, verdicts, wrong`]: `${scores.claims}, ${scores.verdicts}, ${scores.wrong}`,
    [`${name}: precision`]: scores.precision ?? 'none',
    [`${name}: precision of FALSE`]: scores.false_precision ?? 'none',
    [`${name}: recall`]: scores.recall ?? 'none',
    [`${name}: calibration error`]: scores.calibration_error ?? 'none',
  };
}
