import type { JSX } from 'preact';
import type { HistoryQuery, ReportKind, Verdict } from '../../../pkg/core-types';
import { KINDS } from './kinds';

const VERDICTS = { TRUE: 'TRUE', FALSE: 'FALSE', UNCERTAIN: 'UNCERTAIN' };
const DECISIONS = { true: 'Approved or overruled', false: 'Undecided' };

interface Props {
  query: HistoryQuery;
  onChange: (query: HistoryQuery) => void;
}

export function Search({ query, onChange }: Props): JSX.Element {
  const filter = (
    name: string,
    choices: Record<string, string>,
    chosen: string | undefined,
    change: (value: string | undefined) => HistoryQuery,
  ): JSX.Element => (
    <select
      aria-label={name}
      value={chosen ?? ''}
      onChange={({ currentTarget }) =>
        onChange({ ...query, ...change(currentTarget.value || undefined) })
      }
    >
      <option value="">Any {name.toLowerCase()}</option>
      {Object.entries(choices).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  return (
    <div class="actions" role="search">
      <input
        type="search"
        aria-label="Search the history"
        placeholder="Search claims, quotes and notes"
        value={query.words ?? ''}
        onInput={({ currentTarget }) =>
          onChange({ ...query, words: currentTarget.value || undefined })
        }
      />
      {filter('Kind', KINDS, query.kind, (kind) => ({ kind: kind as ReportKind }))}
      {filter('Verdict', VERDICTS, query.verdict, (verdict) => ({ verdict: verdict as Verdict }))}
      {filter('Review', DECISIONS, query.decided?.toString(), (decided) => ({
        decided: decided === undefined ? undefined : decided === 'true',
      }))}
    </div>
  );
}
