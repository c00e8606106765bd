import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FailureNote } from '../failure-note';
import type { Deliberation } from '../record';
import { draftOf, type Initial } from './draft';
import type { FieldProps } from './fields';
import { Form } from './form';
import type { Surroundings, WorkbenchHost } from './host';
import { Running, SoFar } from './running';
import { type Job, useJob } from './use-job';

interface Props extends Surroundings {
  host: WorkbenchHost;
  /** It is read once. */
  initial?: Initial;
  showReport: (report: Deliberation) => ComponentChildren;
}

/** Sets up a debate or a panel, runs it, and hands on its report. */
export function Workbench({ initial = {}, showReport, ...props }: Props): JSX.Element {
  const [draft, setDraft] = useState(() => draftOf(initial));
  const [job, start] = useJob(props.host);
  const [reopened, setReopened] = useState<Deliberation>();
  const edit: FieldProps['edit'] = (change) =>
    setDraft((old) => ({ ...old, ...(typeof change === 'function' ? change(old) : change) }));
  const isRunning = job !== undefined && !job.report && !job.failure;
  const hasForm = !isRunning && (!job?.report || job.report === reopened);

  const bench = useRef<HTMLDivElement>(null);
  const hadFocus = bench.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    // The control that had the focus has gone with the last stage.
    if (hadFocus && !bench.current?.contains(document.activeElement)) bench.current?.focus();
  });
  return (
    <div class="bench" ref={bench} tabIndex={-1}>
      {job?.failure && job.failure.kind !== 'cancelled' && <FailureNote failure={job.failure} />}
      <p class="outcome" aria-live="polite">
        {job?.failure?.kind === 'cancelled' ? 'Cancelled. No report was made.' : ''}
        {job?.report && <span class="bench-unseen">The report is ready.</span>}
      </p>
      {hasForm && (
        <Form {...props} draft={draft} edit={edit} onStart={(plan) => start(plan, draft.pausing)} />
      )}
      {isRunning && <Running job={job} host={props.host} areInterviews={draft.areInterviews} />}
      {job?.notices.map((failure) => (
        <FailureNote failure={failure} />
      ))}
      {job?.failure && <Unfinished job={job} />}
      {job?.report && !hasForm && (
        <button class="point-link bench-back" onClick={() => setReopened(job.report)}>
          Change it, or start another
        </button>
      )}
      {job?.report && <div key={job.report.finished_at}>{showReport(job.report)}</div>}
    </div>
  );
}

function Unfinished({ job: { progress } }: { job: Job }): JSX.Element | null {
  if (progress.turns.length + progress.experts.length === 0) return null;
  return (
    <div class="report">
      <h2>As far as it came</h2>
      <SoFar progress={progress} />
    </div>
  );
}
