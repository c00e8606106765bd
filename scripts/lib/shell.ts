import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/** An expected way to fail. It is printed as one line, with no stack. */
export class Stop extends Error {}

/** Runs a program in the project's folder. All it prints goes to standard error. */
export function run(program: string, args: string[], env: NodeJS.ProcessEnv = process.env): void {
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: ['ignore', 2, 2] });
  if (status !== 0) {
    throw new Stop(`"${[program, ...args].join(' ')}" failed${error ? `: ${error.message}` : '.'}`);
  }
}

/** What a program prints, or nothing if it is missing or fails. */
export function output(program: string, args: string[]): string | undefined {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

export async function main(script: () => void | Promise<void>): Promise<void> {
  try {
    await script();
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

/** The entries that are named, or all of them if none is. */
export function chosen<T>(what: string, all: Record<string, T>, names: string[]): [string, T][] {
  const unknown = names.find((name) => !Object.hasOwn(all, name));
  if (unknown !== undefined)
    throw new Stop(
      `There is no ${what} "${unknown}". Choose from: ${Object.keys(all).join(', ')}.`,
    );
  return Object.entries(all).filter(([name]) => names.length === 0 || names.includes(name));
}
