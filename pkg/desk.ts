// What is open in a draft, and what comes first. `src/draft/desk.rs` has the same rules.
import type { DraftFinding, DraftReport, DraftSentence } from './core-types';

/** The groups in which sentences are listed, the most urgent first. */
export const GROUPS = [
  'problem',
  'allegation',
  'failed',
  'unconfirmed',
  'confirmed',
  'not_factual',
] as const;

export type Group = (typeof GROUPS)[number];

export function groupOf({ status, is_allegation }: DraftSentence): Group {
  return status === 'unconfirmed' && is_allegation ? 'allegation' : status;
}

/** Each with its place in the text's order. */
export function inDeskOrder(
  sentences: DraftSentence[],
): { index: number; sentence: DraftSentence }[] {
  const all = sentences.map((sentence, index) => ({ index, sentence }));
  return GROUPS.flatMap((group) => all.filter(({ sentence }) => groupOf(sentence) === group));
}

export function isOpen({ outcome, ruling }: DraftFinding): boolean {
  return outcome !== 'agrees' && !ruling;
}

/** The findings that wait for a ruling, and the sentences that could not be checked. */
export function openCount({ sentences }: Pick<DraftReport, 'sentences'>): number {
  return sentences
    .map(({ status, findings }) => (status === 'failed' ? 1 : findings.filter(isOpen).length))
    .reduce((sum, count) => sum + count, 0);
}
