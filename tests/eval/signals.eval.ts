// Writes `<work>/signals.jsonl`, on which scripts/fit-confidence.py fits the audit's weights.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import type { AuditRow } from './audit.eval';
import { asEvidence, blindfold, checkClaim, corpusEngine } from './checking';
import { type ClaimRow, isHeldOut, mapRows } from './support';

const SET = 'fool-me-twice';

export default async function signals(folders: Folders): Promise<Figures> {
  const run = await corpusEngine(folders, SET);
  const forFitting = <Row extends { id: string }>(rows: Row[], count: number) =>
    rows.filter((row) => !isHeldOut(row)).slice(0, count);
  const audit = (set: string, rows: AuditRow[]) =>
    mapRows(set, rows, async ({ claim, evidence, label }) => ({
      set,
      label,
      out: await run('audit', { claim, evidence: asEvidence([evidence.join('\n')]) }),
    }));
  const check = (rows: ClaimRow[], hidden?: (row: ClaimRow) => string[]) =>
    mapRows(SET, rows, async (row) => ({
      set: SET,
      label: row.label,
      blind: Boolean(hidden),
      out: await checkClaim(run, row.claim, { exclude: hidden?.(row) }),
    }));
  const claims = readRows<ClaimRow>(folders, SET, 'claims');
  const rows = [
    ...(await audit('wice', readRows(folders, 'wice', 'pairs'))),
    ...(await audit(
      'factcheck-bench-stance',
      forFitting(readRows(folders, 'factcheck-bench-stance', 'pairs'), 600),
    )),
    ...(await check(forFitting(claims, 600))),
    ...(await check(forFitting(claims, 300), blindfold(folders, SET))),
  ];
  writeFileSync(
    join(folders.work, 'signals.jsonl'),
    rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
  );
  return { 'Rows for fitting': rows.length };
}
