// Writes `<work>/signals-<judge>.jsonl`, on which scripts/fit-confidence.py fits that judge's weights.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import type { AuditRow } from './audit.eval';
import { asEvidence, blindfold, checkClaim, checkingEngine, corpusEngine } from './checking';
import { claimsOf, DAY, isHeldOut, mapRows, sample } from './support';

export default async function signals(folders: Folders): Promise<Figures> {
  const forFitting = <Row extends { id: string }>(rows: Row[]) =>
    rows.filter((row) => !isHeldOut(row));
  const audit = async (set: string, choose = (rows: AuditRow[]) => rows) => {
    const run = await checkingEngine(folders);
    const rows = choose(readRows(folders, set, 'pairs'));
    return mapRows(set, rows, async ({ claim, evidence, label }) => ({
      set,
      label,
      out: await run('audit', { claim, evidence: asEvidence([evidence.join('\n')]) }),
    }));
  };
  const check = async (set: string, count: number, blind = false) => {
    const run = await corpusEngine(folders, set);
    const hidden = blind ? blindfold(folders, set) : undefined;
    return mapRows(set, sample(forFitting(claimsOf(folders, set)), count), async (row) => ({
      set,
      label: row.label,
      blind,
      out: await checkClaim(run, row.claim, { date: DAY, exclude: hidden?.(row) }),
    }));
  };
  // Only sets whose licences allow fitting. Check-COVID's claims are from real news.
  const rows = [
    ...(await audit('wice')),
    ...(await audit('factcheck-bench-stance', (rows) => forFitting(rows).slice(0, 300))),
    ...(await check('fool-me-twice', 300)),
    ...(await check('fool-me-twice', 200, true)),
    ...(await check('check-covid', 160)),
  ];
  writeFileSync(
    join(folders.work, `signals-${folders.judge}.jsonl`),
    rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
  );
  return { 'Rows for fitting': rows.length };
}
