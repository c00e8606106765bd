// Each model call is shared among a team of workers, whose number must not show in a verdict.
import { readFileSync } from 'node:fs';
import { initSync } from '#wasm';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Entailment, Report } from '../../pkg/core-types';
import { toFailure } from '../../pkg/failure';
import { modelTeams } from '../../pkg/runtime/model-teams';
import { beModelWorker } from '../../pkg/runtime/model-worker';
import { nodeCore, spawnThread } from '../../pkg/runtime/node';
import type { Platform } from '../../pkg/runtime/platform';
import type { Channel } from '../../pkg/runtime/rpc';
import { workersFor } from '../../pkg/runtime/team-size';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';
import { AUDIT, RIGHT, UNSOURCED, WRONG } from '../support/barrier-story';
import { runCli, scratchFolder } from '../support/cli';
import { referencePairs } from '../support/reference';

const scratch = scratchFolder();
const wasm = new WebAssembly.Module(readFileSync('dist/wasm/plumbline_bg.wasm'));
const introduction = { wasm, places: { models: modelsFolder() } };
const pairs = referencePairs().slice(0, 8);
const JUDGE = { method: 'judge', role: 'judge', pairs } as const;
const STOPPED = { kind: 'internal', message: expect.stringContaining('workers stopped') };
const ignore = () => undefined;

/** Node, with a hold on each worker that this thread starts. */
function watchedPlatform() {
  const started: Channel[] = [];
  onTestFinished(() => started.forEach((worker) => worker.close()));
  const platform = {
    cores: 1,
    spawn: () => started[started.push(spawnThread()) - 1],
    openStore: (folder) => new FileStore(folder),
    modelOptions: () => ({ keep_downloads: true }),
  } as Platform;
  return { platform, started };
}

/** This process's workers, with those that they have started. */
function threads(report = process.report.getReport()): number {
  const { workers } = report as { workers: object[] };
  return workers.reduce<number>((sum, worker) => sum + 1 + threads(worker), 0);
}
Object.assign(process.report, { excludeNetwork: true });

const noThreadsLeft = () => expect.poll(() => threads()).toBe(0);

test.each([
  [0, 1],
  [1, 1],
  [2, 2],
  [3, 2],
  [4, 3],
  [9, 8],
  [64, 8],
])('%i cores give %i workers', (cores, workers) => expect(workersFor(cores)).toBe(workers));

test('one, two and three workers give the same labels and nearly the same numbers', async () => {
  const passages = pairs.map(({ evidence }) => evidence);
  const outputsOf = async (workers: number) => {
    const call = modelTeams({ ...introduction, workers }, watchedPlatform().platform, ignore);
    const odds = (await call(JUDGE)) as Entailment[];
    const query = pairs[0].statement;
    return {
      odds: odds.map(({ entails, neutral, contradicts }) => [entails, neutral, contradicts]),
      logits: (await call({ method: 'rank', role: 'ranker', query, passages })) as number[],
      vectors: (await call({ method: 'embed', role: 'embedder', texts: [query] })) as number[][],
    };
  };
  const labels = (odds: number[][]) => odds.map((row) => row.indexOf(Math.max(...row)));
  const gap = (ours: number[], theirs: number[]) =>
    Math.max(...Array.from(ours, (value, at) => Math.abs(value - theirs[at])));

  const alone = await outputsOf(1);
  expect(new Set(labels(alone.odds)).size).toBeGreaterThan(1);
  for (const workers of [2, 3]) {
    const shared = await outputsOf(workers);
    expect(labels(shared.odds)).toEqual(labels(alone.odds));
    expect(gap(shared.odds.flat(), alone.odds.flat())).toBeLessThan(0.05);
    expect(gap(shared.logits, alone.logits)).toBeLessThan(0.15);
    expect(gap(shared.vectors[0], alone.vectors[0])).toBeLessThan(0.005);
  }
});

test('a report that was made with one number of workers verifies with another', async () => {
  const request = {
    text: [RIGHT, WRONG, UNSOURCED].join(' '),
    evidence: [{ id: 'audit', title: 'Audit', text: AUDIT }],
    cache: 'off' as const,
  };
  const reports: Report[] = [];
  for (const workers of [1, 2, 3]) {
    await noThreadsLeft();
    const core = nodeCore({ workers, cache: scratch.path('results') });
    onTestFinished(() => core.close());
    await core.run('configure', { use_library: false, use_judge: true, sources: [] });
    const report = await core.run('check', request);
    expect(report.claims).toMatchObject(
      ['TRUE', 'FALSE', 'UNCERTAIN'].map((verdict) => ({ verdict })),
    );
    // The engine, the judge's team, and that of the embedder and the ranker.
    expect(threads()).toBe(1 + 2 * workers);
    for (const other of reports)
      expect(await core.run('verify', { report: other })).toMatchObject({
        passed: true,
        unrepeated: 0,
      });
    reports.push(report);
    core.close();
  }
  const verified = await runCli(['verify', '-', '--json'], {
    input: JSON.stringify(reports[2]),
    env: { PLUMBLINE_WORKERS: '1' },
  });
  expect(JSON.parse(verified.stdout)).toMatchObject({ passed: true, unrepeated: 0 });
});

test.each(['0', '9', '1.5', 'many'])('PLUMBLINE_WORKERS=%s is refused', async (given) => {
  expect(await runCli(['history', 'list'], { env: { PLUMBLINE_WORKERS: given } })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('PLUMBLINE_WORKERS'),
  });
});

describe('a worker that is killed', () => {
  test('in mid-call fails that call, and is replaced for the next', async () => {
    // This thread is the first of the team.
    initSync({ module: wasm });
    const { platform, started } = watchedPlatform();
    const first = beModelWorker({ ...introduction, place: 0, teamSize: 3 }, platform, ignore);
    const signal = new AbortController().signal;
    const judge = () =>
      first('judge', { ...JUDGE, pairs: pairs.slice(0, 2) }, { signal, onEvent: ignore });
    const before = await judge();

    const [member] = started;
    const { send } = member;
    let steps = 0;
    member.send = (step) => (++steps < 5 ? send(step) : member.close());
    expect(await judge().catch(toFailure)).toMatchObject(STOPPED);
    expect(await judge()).toEqual(before);
    expect(started).toHaveLength(3);
  });

  test('takes its team with it, if it is the first', async () => {
    await noThreadsLeft();
    const { platform, started } = watchedPlatform();
    const call = modelTeams({ ...introduction, workers: 3 }, platform, ignore);
    const embed = () => call({ method: 'embed', role: 'embedder', texts: [RIGHT] });
    const before = await embed();
    expect(threads()).toBe(3);

    const [first] = started;
    first.send = () => first.close();
    expect(await embed().catch(toFailure)).toMatchObject(STOPPED);
    await noThreadsLeft();
    expect(await embed()).toEqual(before);
  });
});
