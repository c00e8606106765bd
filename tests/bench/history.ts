// Restoring a backup of 500 and of 5,000 entries on the command line, to a folder on disk.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Entry } from '../../pkg/core-types';
import { type Figures, quantile } from '../../scripts/lib/measuring';

const ENTRY = 'tests/fixtures/stored-by-0.1/records/history.report.831c376ce2e982dc';
const [SMALL, LARGE] = [500, 5000];
const RUNS = 3;
const AT = '2026-06-16T08:00:00Z';

export function* benchHistory(): Generator<[string, Figures]> {
  const runs = Array.from({ length: RUNS }, () => [SMALL, LARGE].map(secondsToRestore));
  const [small = 0, large = 0] = [0, 1].map((size) =>
    quantile(
      runs.map((run) => run[size] ?? 0),
      0.5,
    ),
  );
  yield [
    `Restoring a backup, median of ${RUNS}`,
    {
      [`${SMALL} entries`]: `${small.toFixed(1)} s`,
      [`${LARGE} entries`]: `${large.toFixed(1)} s`,
      ratio: `${(large / small).toFixed(1)} times`,
    },
  ];
}

/** Every entry is approved, which is the most work. */
function secondsToRestore(count: number): number {
  const entry = JSON.parse(readFileSync(ENTRY, 'utf8')) as Entry;
  const review = { note: '', decision: { overruled_to: null, reason: '', at: AT }, changed_at: AT };
  const line = (_: unknown, number: number): string =>
    JSON.stringify({ ...entry, review, id: number.toString(16).padStart(16, '0') });
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'));
  try {
    const backup = join(folder, 'backup.jsonl');
    writeFileSync(backup, Array.from({ length: count }, line).join('\n'));
    const env = { ...process.env, PLUMBLINE_RECORDS: join(folder, 'records') };
    const start = performance.now();
    const command = ['dist/node/cli.js', 'history', 'restore', backup];
    execFileSync(process.execPath, command, { env, stdio: 'pipe' });
    return (performance.now() - start) / 1000;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
