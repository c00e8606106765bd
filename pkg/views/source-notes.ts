import type { SourceProfile } from '../core-types';

const AS_THEY_ARE = ['Kind', 'Jurisdiction', 'Standing'];

/** What a reader should know of a source before she quotes it, a retraction first. Often nothing. */
export function sourceNotes({ facts, is_retracted }: SourceProfile): string[] {
  const valueOf = (label: string): string | null | undefined =>
    facts.find((fact) => fact.label === label)?.value;
  const record = is_retracted ? 'Retracted' : valueOf('Retractions and corrections');
  const owner = valueOf('Owner');
  return [
    record !== 'None on record' && record,
    ...AS_THEY_ARE.map(valueOf),
    owner && `Owner: ${owner}`,
    valueOf('Funding') && 'Funding stated',
  ].flatMap((note) => note || []);
}
