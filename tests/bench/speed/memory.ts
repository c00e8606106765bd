// What the workers add to an empty page's memory, from the first start until they are idle.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Document, Report } from '../../../pkg/core-types';
import type { Figures, Folders } from '../../../scripts/lib/measuring';
import { root } from '../../../scripts/lib/shell';
import { openArena } from './arena';

const SAMPLE_MILLISECONDS = 200;
const IDLE_MILLISECONDS = 5 * 60_000 + 20_000;
/** The browser's own renderers take a moment to start, and ended workers to go. */
const SETTLING_MILLISECONDS = 5000;
const WORKERS = 2;
const CHECKS = 10;
const CLAIM = 'The Ammer flood barrier cost £84 million to build.';

export async function* benchMemory(folders: Folders): AsyncGenerator<[string, Figures]> {
  const lines = readFileSync(join(root, 'www/sample-library.jsonl'), 'utf8').trim().split('\n');
  const evidence = lines.map((line) => JSON.parse(line) as Document);
  const arena = await openArena(folders, 'chrome');
  try {
    await sleep(SETTLING_MILLISECONDS);
    const empty = await arena.resident();
    const mostDuring = async (work: Promise<unknown>) => {
      let [isDone, most] = [false, 0];
      const working = work.finally(() => (isDone = true));
      do {
        await Promise.race([working, sleep(SAMPLE_MILLISECONDS)]);
        most = Math.max(most, await arena.resident());
      } while (!isDone);
      await working;
      return { most: `${Math.round(most - empty)} MB` };
    };
    const check = async () => {
      for (let round = 0; round < CHECKS; round++) {
        const request = { text: CLAIM, evidence, cache: 'off' };
        const { claims } = (await arena.command('task', WORKERS, 'check', request))
          .output as Report;
        if (claims[0]?.state !== 'checked') throw new Error('the claim was not checked');
      }
    };
    await arena.command('openCore', WORKERS, arena.mirror, folders.judge);
    const preparing = arena.command('task', WORKERS, 'prepare_models', null);
    yield ['Memory while first quantising', await mostDuring(preparing)];
    await arena.command('closeCores');
    await arena.command('openCore', WORKERS, arena.mirror, folders.judge);
    await sleep(SETTLING_MILLISECONDS);
    yield [`Memory while loading, and for ${CHECKS} checks`, await mostDuring(check())];
    await sleep(IDLE_MILLISECONDS);
    yield ['Memory after 5 idle minutes', await mostDuring(Promise.resolve())];
  } finally {
    await arena.close();
  }
}
