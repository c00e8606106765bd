import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The program that the user named, or else the first of `names` on the PATH, or else a fallback. */
export function findProgram(
  named: string | undefined,
  names: string[],
  fallbacks: string[],
): string | undefined {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)));
  return [named, ...onPath, ...fallbacks].find((path) => path && existsSync(path));
}
