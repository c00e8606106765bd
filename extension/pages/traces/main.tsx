// What each job did, by day.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted, longDate } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { loadPreferences } from '../../shared/preferences';
import { Confirm } from '../confirm';
import { showPage } from '../masthead';
import { useLoaded, useRefusal, useRevision } from '../use-loaded';
import { Days } from './days';
import { Job } from './job';

function Traces(): JSX.Element {
  const [wanted, setWanted] = useState<string | null>(null);
  const [revision, revise] = useRevision();
  const { attempt, refusal } = useRefusal();
  const loaded = useLoaded([wanted, revision], () =>
    Promise.all([callEngine('list_traces', wanted), loadPreferences()]),
  );
  const [listing, preferences] = loaded.value ?? [];
  const shown = listing?.days.find(({ day }) => day === wanted) ?? listing?.days[0];
  const failure = refusal ?? loaded.failure;
  async function clear(): Promise<void> {
    await callEngine('clear_traces', null);
    setWanted(null);
    revise();
  }
  return (
    <>
      <h1>Traces</h1>
      <p class="lede">
        What each job did, and exactly what your LLM was sent. They stay on this computer for 30
        days.{' '}
        {preferences?.engine.trace?.keep === false && (
          <>
            New ones are not kept until you tick that in the <a href="setup.html">settings</a>.
          </>
        )}
      </p>
      {failure && <FailureNote failure={failure} />}
      {listing && !shown && (
        <div class="empty">
          <h2>No traces</h2>
          <p>Each check, debate and panel leaves one, except in a private window.</p>
        </div>
      )}
      {listing && shown && (
        <>
          <Days days={listing.days} shown={shown.day} onShow={setWanted} />
          <div class="toolbar">
            <h2>
              {listing.jobs.length < shown.totals.jobs && 'The last '}
              {counted(listing.jobs.length, 'job')} on {longDate(shown.day)}
            </h2>
            <Confirm
              action="Clear"
              question="Clear the traces of all days?"
              consequence="This cannot be undone. The history stays."
              onConfirm={() => attempt(clear)}
            />
          </div>
          {listing.jobs.map((job) => (
            <Job key={job.id} job={job} />
          ))}
        </>
      )}
    </>
  );
}

showPage('traces', <Traces />);
