import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Entry } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { moment, webLink } from '../../../pkg/views/format';
import { ReportView } from '../../../pkg/views/report/report-view';
import { callEngine } from '../../shared/engine';
import { Confirm } from '../confirm';
import { readerLink } from '../reader-link';
import { useLoaded, useRefusal } from '../use-loaded';
import { KINDS } from './kinds';

let lastCall: Promise<unknown> = Promise.resolve();

/** A review is saved as its entry is left. What comes next must neither miss it nor overtake it. */
function inTurn<T>(call: () => Promise<T>): Promise<T> {
  const turn = lastCall.then(call);
  lastCall = turn.catch(() => undefined);
  return turn;
}

export function EntryView({ id }: { id: string }): JSX.Element {
  const { value: entry, failure } = useLoaded([id], () =>
    inTurn(() => callEngine('get_entry', id)),
  );
  const { attempt, refusal } = useRefusal();
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), []);
  async function remove(): Promise<void> {
    await callEngine('remove_entry', id);
    location.replace('#');
  }
  const problem = failure ?? refusal;
  return (
    <div class="entry">
      <div class="toolbar">
        <a href="#">← All entries</a>
        {entry && (
          <Confirm
            action="Delete"
            question="Delete this entry?"
            consequence="This cannot be undone. Its evidence and your review go with it."
            onConfirm={() => attempt(remove)}
          />
        )}
      </div>
      <h1 tabIndex={-1} ref={heading}>
        {entry ? `${KINDS[kindOf(entry)]} of ${moment(entry.made_at)}` : 'Entry'}
      </h1>
      {problem && <FailureNote failure={problem} />}
      {entry && 'sentences' in entry.report && (
        <a href={`draft.html?story=${entry.id}`}>Open it with its sources</a>
      )}
      {entry && !('sentences' in entry.report) && (
        <>
          <Origin {...entry} />
          <ReportView
            report={entry.report}
            // A file that was checked against is not held for this long.
            readerLink={(excerpt) => (excerpt.in_library ? readerLink(excerpt) : undefined)}
            exporter={(how) => callEngine('export_reports', { ...how, ids: [entry.id] })}
            reviewing={{
              review: entry.review,
              change: (change) =>
                inTurn(() => callEngine('review_entry', { ...change, id: entry.id })),
            }}
          />
        </>
      )}
    </div>
  );
}

function kindOf({ report }: Entry): keyof typeof KINDS {
  return 'kind' in report ? report.kind : 'check';
}

function Origin({ url, page_title }: Entry): JSX.Element {
  const link = webLink(url);
  return (
    <p class="hint">
      {link && (
        <>
          Found on{' '}
          <a href={link} target="_blank" rel="noreferrer" dir="auto">
            {page_title || link}
          </a>
          .{' '}
        </>
      )}
      The evidence is shown as it was read then.
    </p>
  );
}
