import type { Command } from 'commander';
import type { Labelled, Scores, Verdict } from '../core-types';
import { runRows } from './batch';
import { type BatchTask, checkRow, rowError } from './batch-tasks';
import { type CheckOptions, withCheckOptions, withConfiguredCore } from './options';
import { clearProgress, printable, printJson } from './terminal';

const LABELS: Verdict[] = ['TRUE', 'FALSE', 'UNCERTAIN'];

export function addEvalCommand(program: Command): void {
  withCheckOptions(program.command('eval'))
    .description('score your own settings and model on labelled claims')
    .argument('<file>', 'rows as for "batch check", each with a "label": TRUE, FALSE or UNCERTAIN')
    .action(evaluate);
}

const checkLabelled: BatchTask<Labelled> = async (core, row, options) => {
  const label = LABELS.find((name) => name === String(row.label).trim().toUpperCase());
  if (!label) throw rowError(`has no "label" that is one of ${LABELS.join(', ')}`);
  const { verdict, confidence } = await checkRow(core, row, options);
  return { label, verdict, confidence };
};

async function evaluate(file: string, options: CheckOptions): Promise<void> {
  await withConfiguredCore(options, async (core) => {
    const scored: (Labelled & { id: unknown })[] = [];
    let failed = 0;
    for await (const result of runRows(file, checkLabelled, core, options)) {
      if (!('error' in result)) scored.push(result);
      else {
        failed++;
        clearProgress();
        console.error(`plumbline: ${printable(result.error)}`);
      }
    }
    const scores = await core.run('score', scored);
    const mistakes = scored.filter(
      ({ verdict, label }) => verdict && verdict !== 'UNCERTAIN' && verdict !== label,
    );
    clearProgress();
    if (options.json) return printJson({ ...scores, failed, mistakes });
    console.log(formatScores(scores, failed));
    for (const { id, verdict, label } of mistakes)
      console.log(`Wrong: ${printable(String(id))} is labelled ${label}, and got ${verdict}.`);
  });
}

function formatScores(scores: Scores, failed: number): string {
  const share = (value: number | null): string => value?.toFixed(2) ?? 'none to score';
  const lines = {
    Claims: `${scores.claims}${failed > 0 ? ` (and ${failed} that failed, left out)` : ''}`,
    'TRUE or FALSE': `${scores.verdicts}, of which ${scores.wrong} wrong`,
    Precision: share(scores.precision),
    'Precision of FALSE': share(scores.false_precision),
    Recall: share(scores.recall),
    'Calibration error': share(scores.calibration_error),
  };
  return Object.entries(lines)
    .map(([name, value]) => `${name.padEnd(20)}${value}`)
    .join('\n');
}
