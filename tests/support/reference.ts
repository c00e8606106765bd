// What Python's transformers makes of some pairs, as scripts/reference-outputs.py wrote it down.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { Entailment, Pair } from '../../pkg/core-types';

export function referenceRows<Row>(name: string): Row[] {
  const lines = readFileSync(`tests/fixtures/reference/${name}.jsonl`, 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line) as Row);
}

export function referencePairs(): Pair[] {
  const rows = referenceRows<{ evidence: string; repeat?: number; statements: string[] }>('inputs');
  return rows.flatMap(({ evidence, repeat = 1, statements }) =>
    statements.map((statement) => ({ evidence: evidence.repeat(repeat), statement })),
  );
}

export function digest(ids: number[]): string {
  return createHash('sha256').update(JSON.stringify(ids)).digest('hex').slice(0, 12);
}

export function expectSameOdds(answers: Entailment[], expected: { odds: number[] }[]): void {
  const label = (odds: number[]) => odds.indexOf(Math.max(...odds));
  const judged = answers.map((it) => [it.entails, it.neutral, it.contradicts]);
  const same = expected.filter(({ odds }, row) => label(odds) === label(judged[row]!)).length;
  const changes = expected.map(({ odds }, row) =>
    Math.max(...odds.map((chance, index) => Math.abs(chance - judged[row]![index]!))),
  );
  const mean = changes.reduce((sum, change) => sum + change) / changes.length;
  const worst = Math.max(...changes);
  console.info(`Same label: ${same} of ${answers.length}`);
  console.info(`Change of probability: mean ${mean.toFixed(3)}, largest ${worst.toFixed(3)}`);
  // Another label is only ever the runner-up's, in what we take for a tie.
  for (const [row, { odds }] of expected.entries())
    expect(Math.max(...judged[row]!) - judged[row]![label(odds)]!).toBeLessThan(0.03);
  expect(same / answers.length).toBeGreaterThanOrEqual(0.98);
  expect(mean).toBeLessThan(0.01);
  expect(worst).toBeLessThan(0.15);
}
