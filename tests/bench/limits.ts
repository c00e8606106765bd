// What each kind of input costs, and what ten times as much of it costs.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Figures } from '../../scripts/lib/measuring';
import { root } from '../../scripts/lib/shell';
import { INPUTS } from './limit-inputs';
import type { Cost } from './limit-process';

const NODE = ['--import', 'tsx', '--expose-gc', 'tests/bench/limit-process.ts'];

export async function* benchLimits(): AsyncGenerator<[string, Figures]> {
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

function costOf(name: string, count: number): Cost {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'));
  try {
    const args = [...NODE, name, String(count), folder];
    return JSON.parse(
      execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' }),
    ) as Cost;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
