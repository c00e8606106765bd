// What each kind of input costs, and what ten times as much of it costs.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Figures } from '../../scripts/lib/measuring';
import { root } from '../../scripts/lib/shell';
import { INPUTS } from './limit-inputs';
import { LOADS, type Outcome } from './limit-loads';
import type { Cost } from './limit-process';

const NODE = ['--import', 'tsx', '--expose-gc'];

export async function* benchLimits(): AsyncGenerator<[string, Figures]> {
  for (const name of Object.keys(LOADS)) {
    const outcome = inProcess<Outcome>('limit-load-process', name);
    yield [
      name,
      {
        outcome: outcome.ending,
        time: `${outcome.seconds.toFixed(1)} s`,
        'processor time': `${outcome.processorSeconds.toFixed(1)} s`,
        'peak memory': `${outcome.peakMegabytes.toFixed(0)} MB`,
      },
    ];
  }
  for (const [name, { count }] of Object.entries(INPUTS)) {
    const [small, large] = [costOf(name, count), costOf(name, 10 * count)];
    const both = (part: keyof Cost, digits: number, unit: string, scale = 1): string => {
      const [from, to] = [small, large].map((cost) => (cost[part] / scale).toFixed(digits));
      return `${from} and ${to} ${unit}: ${(large[part] / small[part]).toFixed(1)} times`;
    };
    yield [
      name,
      {
        size: both('bytes', 2, 'MB', 1e6),
        'processor time': both('seconds', 2, 's'),
        'added memory': both('megabytes', 0, 'MB'),
      },
    ];
  }
}

const costOf = (name: string, count: number): Cost =>
  inProcess('limit-process', name, String(count));

export function inProcess<Result>(program: string, ...given: string[]): Result {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'));
  try {
    const args = [...NODE, `tests/bench/${program}.ts`, ...given, folder];
    return JSON.parse(
      execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' }),
    ) as Result;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
