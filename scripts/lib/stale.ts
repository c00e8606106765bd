import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell';

interface Step {
  /** Files and folders, relative to the project. */
  inputs: string[];
  /** The folder that the step fills. */
  output: string;
  /** Anything else that changes the output. */
  variant?: string;
}

/** Runs a build step, unless its output was made from these same inputs. */
export async function rebuildIfStale(
  step: Step,
  build: (digest: string) => void | Promise<void>,
): Promise<void> {
  const hash = createHash('sha256').update(step.variant ?? '');
  for (const file of step.inputs.flatMap(filesUnder)) {
    hash.update(file).update(readFileSync(join(root, file)));
  }
  const digest = hash.digest('hex');
  const stamp = join(root, `${step.output}.stamp`);
  const isBuilt = existsSync(join(root, step.output)) && existsSync(stamp);
  if (isBuilt && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  await build(digest);
  writeFileSync(stamp, digest);
}

export function filesUnder(path: string): string[] {
  if (!statSync(join(root, path)).isDirectory()) return [path];
  const names = readdirSync(join(root, path)).sort();
  return names.flatMap((name) => filesUnder(join(path, name)));
}
