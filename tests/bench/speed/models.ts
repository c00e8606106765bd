// One call of each model, on the same tokens as the peers'.
import type { JudgeSize, Role } from '../../../pkg/core-types';
import { JUDGE_ROLES } from '../../../pkg/runtime/judges';
import type { Arena } from './arena';
import { PRODUCTS_A_PEAK_STEP } from './peak';
import { compare, type Headlines, inTurns, median, ratio, type Results } from './timing';

const ROUNDS = 7;
const TOKENS = 96;
const SHAPES = { light: { width: 768, layers: 12 }, large: { width: 1024, layers: 24 } };

/** Times one call of a judge's f32 peer. */
export type Peer = () => Promise<number>;

/** Of the linear layers. The last computes only keys and values for every token. */
function billionsOfProducts(judge: JudgeSize): number {
  const { width, layers } = SHAPES[judge];
  return (TOKENS * width * width * ((layers - 1) * 12 + 2)) / 1e9;
}

function keepWorst(headlines: Headlines, figures: Headlines): void {
  for (const [key, value] of Object.entries(figures))
    headlines[key] = Math.min(headlines[key] ?? Infinity, value);
}

async function contestants(arena: Arena, role: Role) {
  await arena.ask('ours', 'loadOurs', { role, mirror: arena.mirror });
  const { call, ids } = await arena.ask('ours', 'input', { role, tokens: TOKENS });
  const peer = async (who: string, precision: string, threads: number) => {
    await arena.ask(who, 'loadOnnx', { file: `${role}-${precision}`, threads });
    return () => arena.ask(who, 'runOnnx', ids);
  };
  const oneThread = {
    ours: () => arena.ask('ours', 'runOurs', call),
    f32: await peer('f32', 'f32', 1),
    int8: await peer('int8', 'int8', 1),
  };
  return { call, peer, oneThread };
}

async function warmTurns<Name extends string>(all: Record<Name, () => Promise<number>>) {
  // The browser optimises wasm only once it has run.
  await inTurns(2, all);
  return inTurns(ROUNDS, all);
}

export async function* smallModels(arena: Arena, headlines: Headlines): Results {
  for (const role of ['embedder', 'ranker'] as const) {
    const times = await warmTurns((await contestants(arena, role)).oneThread);
    keepWorst(headlines, { small_int8: ratio(times.int8, times.ours) });
    yield [`The ${role} at ${TOKENS} tokens`, compare(times)];
    await arena.command('dismiss', 'ours', 'f32', 'int8');
  }
}

/** `then` runs while that judge's peer is loaded. */
export async function* judges(
  arena: Arena,
  headlines: Headlines,
  then?: (judge: JudgeSize, peer: Peer) => Results,
): Results {
  for (const judge of ['light', 'large'] as const) {
    const { call, peer, oneThread } = await contestants(arena, JUDGE_ROLES[judge]);
    await arena.command('openTeam', 2);
    const loop = { steps: 20e6, productsAStep: PRODUCTS_A_PEAK_STEP };
    const { peak, ...times } = await warmTurns({
      ...oneThread,
      'ours, two workers': () => arena.command('askTeam', call),
      'f32, two threads': await peer('two', 'f32', 2),
      peak: () => arena.ask('ours', 'peak', loop),
    });
    const [best, reached] = [
      Math.max(...peak),
      (1000 * billionsOfProducts(judge)) / median(times.ours),
    ];
    keepWorst(headlines, {
      judge_f32: ratio(times.f32, times.ours),
      judge_int8: ratio(times.int8, times.ours),
      judge_f32_two: ratio(times['f32, two threads'], times['ours, two workers']),
      two_workers: ratio(times.ours, times['ours, two workers']),
      peak_share: reached / best,
    });
    yield [
      `The ${judge} judge at ${TOKENS} tokens`,
      { ...compare(times), 'peak, GMAC/s': best, 'ours, GMAC/s': reached },
    ];
    await arena.command('closeTeam');
    await arena.command('dismiss', 'ours', 'int8', 'two');
    if (then) yield* then(judge, oneThread.f32);
    await arena.command('dismiss', 'f32');
  }
}
