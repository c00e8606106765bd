import type { JSX } from 'preact';
import type { Fact, SourceProfile } from '../core-types';
import { sourceNotes } from './source-notes';

/** The engine leaves these out where nothing speaks of them. A reader must see that they are open. */
const UNKNOWNS: Fact[] = [
  { label: 'Jurisdiction', value: null, from: 'no known court or government has its address' },
  { label: 'Retractions and corrections', value: null, from: 'it has no DOI to look up' },
  { label: 'Funding', value: null, from: 'no statement of it was found' },
];

export function SourceNotes({ profile }: { profile: SourceProfile }): JSX.Element | null {
  const notes = sourceNotes(profile).join(' · ');
  if (!notes) return null;
  return (
    <p class="facts">{profile.is_retracted ? <strong class="alarm">{notes}</strong> : notes}</p>
  );
}

/** Who a source is, how that is known, and what it therefore weighs. */
export function ProfileView({ profile }: { profile?: SourceProfile }): JSX.Element | null {
  if (!profile) return null;
  const { facts, weight, weighed_because } = profile;
  const unknowns = UNKNOWNS.filter(({ label }) => !facts.some((fact) => fact.label === label));
  return (
    <details class="fold">
      <summary>About this source</summary>
      <dl class="source-facts">
        {[...facts, ...unknowns].map(({ label, value, from }) => (
          <div>
            <dt>{label}</dt>
            <dd dir="auto">
              {value?.replace(/\.$/, '') ?? 'Unknown'}
              <span>{value === null ? `, as ${from}` : `, from ${from}`}</span>
            </dd>
          </div>
        ))}
        <div>
          <dt>Weight</dt>
          <dd>
            {weight}
            <span>, because {weighed_because}. An ordinary source has 1.</span>
          </dd>
        </div>
      </dl>
    </details>
  );
}
