import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { EntrySummary, HistoryQuery } from '../../../pkg/core-types';
import { Badge } from '../../../pkg/views/badge';
import { verdictState } from '../../../pkg/views/claim-state';
import { ExportMenu } from '../../../pkg/views/export-menu';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted, moment } from '../../../pkg/views/format';
import { DecisionLabel } from '../../../pkg/views/review-controls';
import { callEngine } from '../../shared/engine';
import { loadPreferences } from '../../shared/preferences';
import { Confirm } from '../confirm';
import { PAGE_SIZE, Pager } from '../pager';
import { SelectAll, toggled } from '../select-all';
import { useLoaded, useRefusal, useRevision } from '../use-loaded';
import { KINDS } from './kinds';
import { Search } from './search';
import { Upkeep } from './upkeep';

export function EntryList({ isShown }: { isShown: boolean }): JSX.Element {
  const [query, setQuery] = useState<HistoryQuery>({});
  const [page, setPage] = useState(0);
  const [selected, setSelected] = useState<string[]>([]);
  const [isExporting, setExporting] = useState(false);
  const [revision, revise] = useRevision();
  const { attempt, refusal } = useRefusal();
  const loaded = useLoaded([query, page, revision, isShown], () =>
    Promise.all([
      callEngine('list_history', { ...query, offset: page * PAGE_SIZE, limit: PAGE_SIZE }),
      loadPreferences(),
    ]),
  );
  const [listing, preferences] = loaded.value ?? [];
  const { entries = [], total = 0, damaged = [] } = listing ?? {};
  const isSearch = Object.values(query).some((value) => value !== undefined);
  const failure = refusal ?? loaded.failure;

  // Entries go elsewhere too: in their own view, and in other tabs.
  useEffect(() => {
    if (listing && entries.length === 0) setPage(0);
    if (!listing || selected.length === 0) return;
    allIds().then(
      (all) => {
        const present = new Set(all);
        setSelected((ids) => ids.filter((id) => present.has(id)));
      },
      // The list names the same fault.
      () => undefined,
    );
  }, [listing]);

  function restart(): void {
    setSelected([]);
    setExporting(false);
    setPage(0);
    revise();
  }
  async function remove(ids: string[]): Promise<void> {
    try {
      await callEngine('remove_entry', ids);
    } finally {
      restart();
    }
  }
  async function allIds(): Promise<string[]> {
    const all = await callEngine('list_history', { ...query, limit: total });
    return all.entries.map(({ id }) => id);
  }

  return (
    <>
      <h1>History</h1>
      <p class="lede">
        Your checks, drafts, debates and briefings, each with its evidence as it was read.{' '}
        {preferences?.keepsHistory === false && (
          <>
            New ones are not kept until you tick that in the <a href="setup.html">settings</a>.
          </>
        )}
      </p>
      <Search
        query={query}
        onChange={(changed) => {
          setQuery(changed);
          restart();
        }}
      />
      <div class="toolbar">
        <SelectAll
          selected={selected.length}
          available={total}
          onAll={() => attempt(() => allIds().then(setSelected))}
          onNone={() => setSelected([])}
        >
          {counted(total, 'result')}
        </SelectAll>
        {selected.length > 0 && (
          <div class="actions">
            <button aria-expanded={isExporting} onClick={() => setExporting(!isExporting)}>
              Export…
            </button>
            <Confirm
              action="Delete"
              question={`Delete ${counted(selected.length, 'result')}?`}
              consequence="This cannot be undone. The evidence and your reviews go too."
              onConfirm={() => attempt(() => remove(selected))}
            />
          </div>
        )}
      </div>
      {isExporting && selected.length > 0 && (
        <div class="tool">
          <ExportMenu
            key={selected.join()}
            exporter={(how) => callEngine('export_reports', { ...how, ids: selected })}
          />
        </div>
      )}
      {failure && <FailureNote failure={failure} />}
      {damaged.length > 0 && (
        <FailureNote
          failure={{
            kind: 'storage',
            message: `${counted(damaged.length, 'result')} cannot be read.`,
            next_step: 'Restoring a backup mends what it holds.',
          }}
        >
          <Confirm
            action="Delete the damaged"
            question={`Delete ${counted(damaged.length, 'damaged result')}?`}
            consequence="This cannot be undone. If a newer Plumbline wrote them, update it instead."
            onConfirm={() => attempt(() => remove(damaged))}
          />
        </FailureNote>
      )}
      <ul class="rows">
        {entries.map((entry) => (
          <Row
            key={entry.id}
            entry={entry}
            isSelected={selected.includes(entry.id)}
            onToggle={() => setSelected(toggled(selected, entry.id))}
          />
        ))}
      </ul>
      {listing && total === 0 && (
        <div class="empty">
          <h2>{isSearch ? 'Nothing matches' : 'Nothing here yet'}</h2>
          <p>
            {isSearch
              ? 'Try other words, or fewer filters.'
              : 'Check a claim or hold a debate. Private windows and automatic scans leave nothing here.'}
          </p>
        </div>
      )}
      <Pager page={page} total={total} onTurn={setPage} />
      <Upkeep onChange={restart} />
    </>
  );
}

function Row(props: {
  entry: EntrySummary;
  isSelected: boolean;
  onToggle: () => void;
}): JSX.Element {
  const { id, kind, made_at, text, url, verdict, was_said, sourcing, desk, review } = props.entry;
  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Select “${text}”`}
        checked={props.isSelected}
        onChange={props.onToggle}
      />
      <div>
        <a href={kind === 'draft' ? `draft.html?story=${id}` : `#${id}`} dir="auto">
          {text}
        </a>
        <p class="facts">
          {[sourcing, moment(made_at), URL.parse(url ?? '')?.hostname].filter(Boolean).join(' · ')}
        </p>
        {review.note && <blockquote dir="auto">{review.note}</blockquote>}
      </div>
      <div class="labels">
        {verdict ? (
          <Badge state={verdictState(verdict, was_said)} />
        ) : (
          <span class="tag">{KINDS[kind]}</span>
        )}
        {desk && (
          <span class="decision-label">
            {desk.signed_off_by ? `Signed off by ${desk.signed_off_by}` : `${desk.open} open`}
          </span>
        )}
        <DecisionLabel review={review} />
      </div>
    </li>
  );
}
