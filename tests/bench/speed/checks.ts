// Whole checks of FoolMeTwice claims against that set's library, with no key and no cache.
import { join } from 'node:path';
import type { Claim, JudgeSize, Report } from '../../../pkg/core-types';
import { FileStore } from '../../../pkg/storage/file-store';
import { type Folders, readRows } from '../../../scripts/lib/measuring';
import type { Arena } from './arena';
import type { Peer } from './models';
import { compare, type Headlines, inTurns, ratio, type Results } from './timing';

const CLAIMS = 40;
const ARTICLE_ROUNDS = 3;
const CHECKS_A_PEER_CALL = 5;

async function warmCore(arena: Arena, folders: Folders, judge: JudgeSize, workers: number) {
  await arena.command(
    'copyLibrary',
    await new FileStore(join(folders.work, 'fool-me-twice')).keys(),
  );
  await arena.command('openCore', workers, arena.mirror, judge);
  const claims: string[] = [];
  for (const { claim } of readRows<{ claim: string }>(folders, 'fool-me-twice', 'claims')) {
    const found = (await arena.command('task', workers, 'find_claims', { text: claim }))
      .output as Claim[];
    if (found.length === 1 && found[0]?.text === claim) claims.push(claim);
    if (claims.length === CLAIMS) break;
  }
  const check = async (texts: string[]) => {
    const request = { text: texts.join('\n\n'), one_claim: texts.length === 1, cache: 'off' };
    const { output, milliseconds } = await arena.command('task', workers, 'check', request);
    const checked = (output as Report).claims.filter(({ state }) => state === 'checked').length;
    if (checked !== texts.length)
      throw new Error(`${checked} of ${texts.length} claims were checked`);
    return milliseconds;
  };
  await check(claims.slice(-3));
  return { claims, check };
}

export async function* checks(
  arena: Arena,
  folders: Folders,
  headlines: Headlines,
  judge: JudgeSize,
  peer: Peer,
): Results {
  const { claims, check } = await warmCore(arena, folders, judge, 2);
  const [ours, peers]: [number[], number[]] = [[], []];
  for (const [place, claim] of claims.entries()) {
    ours.push(await check([claim]));
    if (place % CHECKS_A_PEER_CALL === 0) peers.push(await peer());
  }
  headlines[judge === 'large' ? 'check_calls' : 'check_calls_light'] = ratio(ours, peers);
  await arena.command('closeCores');
  yield [
    `A warm check, with the ${judge} judge`,
    compare({ 'an f32 call': peers, 'two workers': ours }),
  ];
}

export async function* articles(arena: Arena, folders: Folders, headlines: Headlines): Results {
  const [one, two] = [
    await warmCore(arena, folders, 'large', 1),
    await warmCore(arena, folders, 'large', 2),
  ];
  const times = await inTurns(ARTICLE_ROUNDS, {
    async singles() {
      let total = 0;
      for (const claim of one.claims) total += await one.check([claim]);
      return total;
    },
    article: () => two.check(two.claims),
  });
  headlines.article_share = ratio(times.article, times.singles);
  await arena.command('closeCores');
  yield [`${CLAIMS} claims, singly on one worker and as an article on two`, compare(times)];
}
