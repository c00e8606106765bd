// The files that a write fills before it renames them, and that a killed process leaves behind.
import { createHash, randomUUID } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';

const MACHINE = createHash('sha256').update(hostname()).digest('hex').slice(0, 8);
const NAME = /\.([0-9a-f]{8})-(\d+)-[0-9a-f-]{36}\.unfinished$/;
/** No write takes this long. It settles the cases where the writer cannot be asked. */
const ABANDONED_AFTER_MS = 60 * 60_000;

/** A name of its own, so that two writers of one key never share a half-written file. */
export function unfinishedName(key: string): string {
  return `${key}.${MACHINE}-${process.pid}-${randomUUID()}.unfinished`;
}

export function isUnfinished(name: string): boolean {
  return NAME.test(name);
}

/**
 * Deletes the files whose writers have died. A mistake could lose nothing that was acknowledged:
 * the writer's rename would fail, and so would its write.
 */
export async function removeAbandoned(folder: string): Promise<void> {
  const removals = (await readdir(folder)).map(async (name) => {
    const [, machine, pid] = NAME.exec(name) ?? [];
    if (!machine) return;
    const path = join(folder, name);
    const isOld = Date.now() - (await stat(path)).mtimeMs > ABANDONED_AFTER_MS;
    if (isOld || (machine === MACHINE && hasEnded(Number(pid)))) await rm(path);
  });
  // A file may be renamed or removed by another process meanwhile.
  await Promise.allSettled(removals);
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
