// What the reading of one file may cost, whatever its format.
import { fail, type PlumblineError } from '../failure';
import { MEGABYTE, tooLarge } from '../files/content';

export interface Allowance {
  seconds: number;
  /** For what is unpacked. */
  bufferBytes: number;
  /** For everything else. It grows in steps, so that small files can share a worker. */
  heapMegabytes: number;
}

export function allowanceFor(fileBytes: number): Allowance {
  const megabytes = fileBytes / MEGABYTE;
  return {
    seconds: Math.min(Math.round(15 + 60 * megabytes), 1200),
    bufferBytes: 400 * MEGABYTE + 2 * fileBytes,
    heapMegabytes: Math.min(400 * (1 + Math.floor(megabytes / 4)), 4000),
  };
}

export function tooSlow(name: string, { seconds }: Allowance): PlumblineError {
  return fail(
    'input',
    `${name} takes more than ${seconds} seconds to read, the limit for a file of its size.`,
    'Save it again, or in another format.',
  );
}

/** For each picture or scanned page, however few bytes it has. */
export const PAGE_SECONDS = 120;

export function pageTooSlow(name: string): PlumblineError {
  return fail(
    'input',
    `A picture in ${name} takes more than ${PAGE_SECONDS} seconds to read, which is the limit.`,
    'Crop it, or save it smaller.',
  );
}

export function unpacksTooFar(name: string, { bufferBytes }: Allowance): PlumblineError {
  const limit = Math.round(bufferBytes / MEGABYTE);
  return tooLarge(name, `unpacking it takes more than ${limit} MB of memory`);
}

export function fillsHeap(name: string, { heapMegabytes }: Allowance): PlumblineError {
  return tooLarge(name, `reading it takes more than ${heapMegabytes} MB of memory`);
}

const TICK_MS = 250;
/** Time that is spent waiting counts for this much, so that a read that hangs idly ends too. */
const IDLE_SHARE = 0.1;

/**
 * Calls `onSpent` after so many seconds of work, unless the function that it returns is called first.
 * A machine that sleeps uses none up, and one that is busy few, where `processorMs` can tell.
 */
export function afterWorking(
  seconds: number,
  onSpent: () => void,
  processorMs?: () => number,
): () => void {
  let [left, last] = [seconds * 1000, processorMs?.() ?? 0];
  const timer = setInterval(() => {
    const now = processorMs?.() ?? last + TICK_MS;
    left -= Math.min(Math.max(now - last, IDLE_SHARE * TICK_MS), TICK_MS);
    last = now;
    if (left <= 0) onSpent();
  }, TICK_MS);
  return () => clearInterval(timer);
}
