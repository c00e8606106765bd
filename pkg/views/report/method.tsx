import type { JSX } from 'preact';
import type { SearchRecord } from '../../core-types';
import { DisclosureView } from '../disclosure';
import { counted } from '../format';
import type { Deliberation } from '../record';
import { Section } from './parts';

export function searchLine({ by, search, found }: SearchRecord): string {
  const { query, from_year, to_year, source } = search;
  const filters = [
    from_year && `from ${from_year}`,
    to_year && `to ${to_year}`,
    source && `in “${source}”`,
  ];
  const asked = [`“${query}”`, ...filters].filter(Boolean).join(' ');
  return `${by} searched ${asked}: ${counted(found.length, 'passage')}.`;
}

export function Method({ report }: { report: Deliberation }): JSX.Element {
  const { model, audit_model, used_judge, llm_calls, documents, searches } = report;
  const auditors = ['code', used_judge && 'the on-device judge', audit_model].filter(Boolean);
  return (
    <Section heading="How this was made">
      <p>
        {model ? `Written by ${model}, in ${counted(llm_calls, 'call')}.` : 'No LLM took part.'}{' '}
        Citations were audited by {new Intl.ListFormat('en-GB').format(auditors as string[])}.
        {documents.length > 0 && ` You handed in: ${documents.join('; ')}.`}
      </p>
      <details class="fold">
        <summary>Searches: {searches.length}</summary>
        <ol class="report-log">
          {searches.map((record) => (
            <li>
              {searchLine(record)}{' '}
              <span class="facts">{[...new Set(record.found)].join('; ')}</span>
            </li>
          ))}
        </ol>
      </details>
      <DisclosureView disclosure={report.disclosure} />
    </Section>
  );
}
