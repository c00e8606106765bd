import type { JSX } from 'preact';
import type { Citation, Excerpt, Finding, Step } from '../core-types';
import { QuoteLink, type ReaderLink } from './evidence';
import { ProfileView } from './source-profile';

const STEPS: Record<Step, string> = {
  quote: 'Quote',
  specifics: 'Specifics',
  arithmetic: 'Arithmetic',
  meaning: 'Meaning',
  grounding: 'Grounding',
};

/** Every step that led to a finding. */
export function TrailView(props: { finding: Finding; readerLink?: ReaderLink }): JSX.Element {
  const { trail, warnings, citations, correction, decided_by } = props.finding;
  const quoted = (excerpt: Excerpt | Citation): JSX.Element => (
    <>
      <strong>{excerpt.title || 'Untitled'}</strong>:{' '}
      <q dir="auto" lang={'status' in excerpt ? excerpt.language : undefined}>
        {excerpt.quote}
      </q>{' '}
      <QuoteLink excerpt={excerpt} readerLink={props.readerLink} label="Open" />
    </>
  );
  const audited = (citation: Citation): JSX.Element => (
    <>
      {quoted(citation)}
      <Steps citation={citation} />
      <ProfileView profile={citation.profile} />
    </>
  );
  return (
    <div class="trail">
      <p>Decided by {decided_by}.</p>
      <Part
        heading="Queries"
        items={trail.queries.map((query) => (
          <q dir="auto">{query}</q>
        ))}
      />
      <Part heading="Sources searched" items={[trail.searched.join(', ')]} />
      <Part heading="Sources that failed" items={warnings.map(({ message }) => message)} />
      <Part heading="Audit of each citation" items={citations.map(audited)} />
      <Part heading="Audit of the correction" items={correction?.citations.map(audited) ?? []} />
      <Part
        heading="Passages set aside"
        items={trail.rejected.map(({ excerpt, why }) => (
          <>
            {quoted(excerpt)}
            <p class="facts">{why}</p>
          </>
        ))}
      />
      <Part heading="How the sources were weighed" items={props.finding.weighing} />
      <Part heading="Disclosure" items={props.finding.disclosure.summary} />
    </div>
  );
}

function Part(props: { heading: string; items: (JSX.Element | string)[] }): JSX.Element | null {
  if (props.items.length === 0) return null;
  return (
    <section>
      <h3>{props.heading}</h3>
      <ul>
        {props.items.map((item) => (
          <li>{item}</li>
        ))}
      </ul>
    </section>
  );
}

export function Steps({ citation }: { citation: Citation }): JSX.Element {
  const { steps, objection } = citation;
  return (
    <>
      <ol class="audit-steps">
        {steps.map(({ step, passed, note }) => (
          <li data-passed={passed}>
            <span role="img" aria-label={passed ? 'Passed' : 'Failed'}>
              {passed ? '✓' : '✕'}
            </span>
            <strong>{STEPS[step]}</strong>
            <span>{note}</span>
          </li>
        ))}
      </ol>
      {objection && steps.every(({ passed }) => passed) && <p class="objection">{objection}</p>}
    </>
  );
}
