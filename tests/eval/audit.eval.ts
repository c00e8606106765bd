// The audit on rows that its weights were not fitted on. WiCE is too small to split, so its
// figure is cross-validated by scripts/fit-confidence.py.
import { type Figures, type Folders, mean, readRows } from '../../scripts/lib/measuring';
import { asEvidence, checkingEngine } from './checking';
import { isHeldOut, sample, mapRows } from './support';

export interface AuditRow {
  id: string;
  claim: string;
  evidence: string[];
  label: string;
}

export default async function audit(folders: Folders): Promise<Figures> {
  const run = await checkingEngine(folders);
  const rows = sample(
    readRows<AuditRow>(folders, 'factcheck-bench-stance', 'pairs').filter(isHeldOut),
    300,
  );
  const results = await mapRows('Auditing', rows, async ({ claim, evidence, label }) => {
    const { status } = await run('audit', { claim, evidence: asEvidence([evidence.join('\n')]) });
    return { due: label === 'supported', given: status === 'supported' };
  });
  const recall = (side: boolean) =>
    mean(results.filter(({ due }) => due === side).map(({ given }) => Number(given === side)));
  return {
    'Factcheck-Bench rows': rows.length,
    'Supported, found': recall(true),
    'Others, refused': recall(false),
    'Audit score': (recall(true) + recall(false)) / 2,
  };
}
