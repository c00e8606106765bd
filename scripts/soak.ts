// A long day's work in the extension, while everything fails. See docs/reference/speed.md.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { makeFacts, MOST_FACTS } from '../tests/soak/claims';
import { Run } from '../tests/soak/run';
import { startServices } from '../tests/soak/services';
import { Tally } from '../tests/soak/tally';
import { Random } from '../tests/support/random';
import { buildAll } from './lib/build-all';
import { installChromium } from './lib/chromium';
import { getModels } from './lib/get-models';
import { startMirror } from './lib/mirror';
import { main, Stop } from './lib/shell';

/** With fewer, the kills would leave no check between them. */
const FEWEST_CHECKS = 40;

await main(async () => {
  const { checks, seed, minutes } = readOptions();
  await buildAll();
  await getModels();
  installChromium();

  const [random, tally, start] = [new Random(seed), new Tally(), Date.now()];
  const facts = makeFacts(checks, random);
  const services = await startServices(facts, random, tally);
  const mirror = await startMirror();
  const profile = mkdtempSync(join(tmpdir(), 'plumbline-soak-'));
  try {
    await new Run(facts, services, random, tally, minutes).play(profile, mirror.url);
  } finally {
    await Promise.all([services.close(), mirror.close()]);
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
  console.log(`Seed ${seed}, ${Math.round((Date.now() - start) / 1000)} s`);
  tally.print();
  if (!tally.hasPassed) throw new Stop('The soak failed.');
});

function readOptions(): { checks: number; seed: number; minutes: number } {
  const options = {
    checks: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '1' },
    minutes: { type: 'string' },
    quick: { type: 'boolean' },
  } as const;
  try {
    const { checks, seed, minutes } = parseArgs({ options }).values;
    return {
      checks: wholeNumber('--checks', checks, FEWEST_CHECKS, MOST_FACTS),
      seed: wholeNumber('--seed', seed, 0, 2 ** 32 - 1),
      minutes: minutes === undefined ? Infinity : wholeNumber('--minutes', minutes, 1, 24 * 60),
    };
  } catch (error) {
    throw new Stop((error as Error).message);
  }
}

function wholeNumber(option: string, text: string, least: number, most: number): number {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`${option} takes a whole number from ${least} to ${most}.`);
}
