// Ours against onnxruntime-web and Orama, in a real browser. The contestants take turns.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Claim, Report } from '../../../pkg/core-types';
import { FileStore } from '../../../pkg/storage/file-store';
import { type Figures, type Folders, quantile, readRows } from '../../../scripts/lib/measuring';
import { root } from '../../../scripts/lib/shell';
import { withLibrary } from '../../eval/support';
import { makeCorpus } from '../corpus';
import { type Arena, openArena, PRODUCTS_A_PEAK_STEP } from './arena';

type Results = AsyncGenerator<[string, Figures]>;
type Times<Name extends string> = Record<Name, number[]>;

const MODEL_ROUNDS = 7;
const SLOW_ROUNDS = 3;
const ARTICLE_CLAIMS = 40;
const PASSAGES = 50_000;
const QUERIES = 40;
/** The judge's linear layers at 96 tokens. Its last computes only keys and values for all of them. */
const JUDGE_GMAC = (96 * 768 * 768 * (11 * 12 + 2)) / 1e9;
const INPUTS = [
  ['judge', 32],
  ['judge', 96],
  ['judge', 256],
  ['embedder', 96],
  ['ranker', 96],
] as const;

export async function* benchSpeed(folders: Folders): Results {
  await withLibrary(folders, 'fool-me-twice', async () => undefined);
  const arena = await openArena(folders, 'chrome');
  try {
    const wasm = gzipSync(readFileSync(join(root, 'dist/wasm/plumbline_bg.wasm')), { level: 9 });
    yield [arena.version, { 'wasm, gzipped': `${(wasm.length / 1e6).toFixed(3)} MB` }];
    await arena.command('openCore', arena.mirror);
    await arena.command('task', 'prepare_models', null);
    yield* models(arena);
    yield* checks(arena, folders);
    yield* search(arena, folders);
  } finally {
    await arena.close();
  }
}

export async function* benchFirefox(folders: Folders): Results {
  const arena = await openArena(folders, 'firefox');
  try {
    await arena.command('openCore', arena.mirror);
    await arena.command('task', 'prepare_models', null);
    for await (const [heading, figures] of models(arena))
      yield [`${arena.version}: ${heading}`, figures];
  } finally {
    await arena.close();
  }
}

async function* models(arena: Arena): Results {
  const load = (who: string) => async () => {
    await arena.command('dismiss', who);
    return who === 'ours' ? arena.ask(who, 'loadOurs') : arena.ask(who, 'loadOnnx', who);
  };
  const loads = await inTurns(SLOW_ROUNDS, {
    ours: load('ours'),
    f32: load('f32'),
    int8: load('int8'),
  });
  yield ['From stored models to ready', compare(loads)];
  for (const [role, tokens] of INPUTS) {
    const { text, ids } = await arena.ask('ours', 'input', { role, tokens });
    const contestants = {
      ours: () => arena.ask('ours', 'runOurs', { role, text }),
      f32: () => arena.ask('f32', 'runOnnx', { role, ids }),
      int8: () => arena.ask('int8', 'runOnnx', { role, ids }),
    };
    // The browser optimises wasm only once it has run.
    await inTurns(2, contestants);
    const times = await inTurns(MODEL_ROUNDS, contestants);
    yield [`The ${role} at ${ids.length} tokens`, compare(times)];
    if (role === 'judge' && tokens === 96)
      yield ['SIMD', await shareOfPeak(arena, median(times.ours))];
  }
}

async function shareOfPeak(arena: Arena, milliseconds: number): Promise<Figures> {
  const loop = { steps: 50e6, productsAStep: PRODUCTS_A_PEAK_STEP };
  const { peak } = await inTurns(MODEL_ROUNDS, { peak: () => arena.ask('ours', 'peak', loop) });
  const [best, reached] = [Math.max(...peak), (1000 * JUDGE_GMAC) / milliseconds];
  return { 'peak, GMAC/s': best, 'the judge, GMAC/s': reached, share: reached / best };
}

async function* checks(arena: Arena, folders: Folders): Results {
  const keys = await new FileStore(join(folders.work, 'fool-me-twice')).keys();
  await arena.command('copyLibrary', keys);
  await arena.command('openCore', arena.mirror);
  const claims: string[] = [];
  for (const { claim } of readRows<{ claim: string }>(folders, 'fool-me-twice', 'claims')) {
    const found = (await arena.command('task', 'find_claims', { text: claim })).output as Claim[];
    if (found.length === 1 && found[0]?.text === claim) claims.push(claim);
    if (claims.length === ARTICLE_CLAIMS) break;
  }
  const check = async (request: object, expected: number) => {
    const { output, milliseconds } = await arena.command('task', 'check', {
      ...request,
      cache: 'off',
    });
    const checked = (output as Report).claims.filter(({ state }) => state === 'checked').length;
    if (checked !== expected) throw new Error(`${checked} of ${expected} claims were checked`);
    return milliseconds;
  };
  await check({ text: claims[0], one_claim: true }, 1);
  const { ids } = await arena.ask('ours', 'input', { role: 'judge', tokens: 96 });
  const ours: number[] = [];
  const judgeCalls: number[] = [];
  const times = await inTurns(SLOW_ROUNDS, {
    ours: () => check({ text: claims.join('\n\n') }, claims.length),
    async 'single checks'() {
      for (const [place, text] of claims.entries()) {
        ours.push(await check({ text, one_claim: true }, 1));
        if (place % 10 === 0)
          judgeCalls.push(2 * (await arena.ask('f32', 'runOnnx', { role: 'judge', ids })));
      }
      return ours.slice(-claims.length).reduce((sum, time) => sum + time);
    },
  });
  yield ['A warm check', compare({ ours, 'two f32 judge calls': judgeCalls })];
  yield [`An article of ${claims.length} claims`, compare(times)];
  for (const who of ['ours', 'f32', 'int8']) await arena.command('dismiss', who);
}

async function* search(arena: Arena, folders: Folders): Results {
  const { documents, vectors, queries } = await makeCorpus(folders, PASSAGES);
  writeFileSync(join(arena.folder, 'corpus.json'), JSON.stringify({ documents }));
  writeFileSync(
    join(arena.folder, 'vectors.f32'),
    Buffer.concat(vectors.map((vector) => Buffer.from(vector.slice().buffer))),
  );
  await Promise.all([arena.ask('writer', 'fillLibrary'), arena.ask('orama', 'fillOrama')]);
  await arena.command('dismiss', 'writer');
  await arena.ask('reader', 'openLibrary');
  const query = (round: number) => ({
    text: queries[round]!.text,
    vector: [...queries[round]!.vector],
  });
  const contestants = {
    ours: (round: number) => arena.ask('reader', 'searchLibrary', query(round)),
    Orama: (round: number) => arena.ask('orama', 'searchOrama', query(round)),
  };
  await inTurns(2, contestants);
  yield [
    `A hybrid query over ${PASSAGES} passages`,
    {
      ...compare(await inTurns(QUERIES, contestants)),
      'our memory': await memory(arena, 'reader'),
      "Orama's memory": await memory(arena, 'orama'),
    },
  ];
}

async function memory(arena: Arena, who: string): Promise<string> {
  const heap = await arena.command('megabytes', `?${who}`);
  return `${Math.round(heap + (await arena.ask(who, 'wasmMegabytes')))} MB`;
}

async function inTurns<Name extends string>(
  rounds: number,
  contestants: Record<Name, (round: number) => Promise<number>>,
): Promise<Times<Name>> {
  const times = {} as Times<Name>;
  for (let round = 0; round < rounds; round++)
    for (const name of Object.keys(contestants) as Name[])
      (times[name] ??= []).push(await contestants[name](round));
  return times;
}

/** Each median with its quartiles, and how many times as long as ours it is. */
function compare(times: Times<'ours'> & Times<string>): Figures {
  const describe = (own: number[]) => {
    const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(own, share).toFixed(1));
    const ratio =
      own === times.ours ? '' : `, ${(median(own) / median(times.ours)).toFixed(2)} times ours`;
    return `${middle} ms (${low} to ${high})${ratio}`;
  };
  return Object.fromEntries(Object.entries(times).map(([name, own]) => [name, describe(own)]));
}

const median = (values: number[]) => quantile(values, 0.5);
