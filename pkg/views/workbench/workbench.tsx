import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { FailureNote } from '../failure-note';
import type { Deliberation } from '../record';
import { wantsLanguages } from '../remedies';
import { draftOf, type Initial } from './draft';
import type { FieldProps } from './fields';
import { Form } from './form';
import type { Plan, Surroundings, WorkbenchHost } from './host';
import { Running, SoFar } from './running';
import { useDropGuard } from './use-dropped-files';
import { type Job, useJob } from './use-job';

interface Props extends Surroundings {
  host: WorkbenchHost;
  /** It is read once. */
  initial?: Initial;
  /** Each new one goes into the form. The documents, a running job and the reports stay. */
  proposal?: Initial;
  showReport: (report: Deliberation) => ComponentChildren;
}

/** Sets up a debate or a panel, runs it, and hands on its report. */
export function Workbench({ initial = {}, proposal, showReport, ...props }: Props): JSX.Element {
  const [draft, setDraft] = useState(() => draftOf(initial));
  const [job, start] = useJob(props.host);
  const [wantsForm, setWantsForm] = useState(false);
  /** Earlier reports that are in no history, so that this page alone has them. */
  const [unkept, setUnkept] = useState<Deliberation[]>([]);
  /** What she had typed when a proposal took its place. */
  const [displaced, setDisplaced] = useState<string>();
  const edit: FieldProps['edit'] = (change) =>
    setDraft((old) => ({ ...old, ...(typeof change === 'function' ? change(old) : change) }));
  const isRunning = job !== undefined && !job.report && !job.failure;
  const hasForm = !isRunning && (!job?.report || wantsForm);
  useDropGuard();

  const proposed = useRef<string>();
  useLayoutEffect(() => {
    if (!proposal) return;
    const { text } = draft;
    if (!['', proposed.current, proposal.text, job?.plan.request.text].includes(text.trim()))
      setDisplaced(text);
    proposed.current = proposal.text;
    edit(proposal);
    setWantsForm(true);
  }, [proposal]);

  function begin(plan: Plan): void {
    if (job?.report && !job.report.entry) setUnkept([job.report, ...unkept]);
    setWantsForm(false);
    start(plan, draft.pausing);
  }

  const unread = job?.report?.setbacks.map(({ failure }) => failure).find(wantsLanguages);
  const bench = useRef<HTMLDivElement>(null);
  const hadFocus = bench.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    // The control that had the focus has gone with the last stage.
    if (hadFocus && !bench.current?.contains(document.activeElement)) bench.current?.focus();
  });
  return (
    <div class="bench" ref={bench} tabIndex={-1}>
      {job?.failure && job.failure.kind !== 'cancelled' && (
        <FailureNote failure={job.failure} onMended={() => begin(job.plan)} />
      )}
      {unread && <FailureNote failure={unread} onMended={() => job && begin(job.plan)} />}
      <p class="outcome" aria-live="polite">
        {job?.failure?.kind === 'cancelled' ? 'Cancelled. No report was made.' : ''}
        {job?.report && <span class="bench-unseen">The report is ready.</span>}
      </p>
      {hasForm && displaced && (
        <button
          class="point-link bench-back"
          onClick={() => {
            edit({ text: displaced });
            setDisplaced(undefined);
          }}
        >
          Put back what you had typed
        </button>
      )}
      {hasForm && <Form {...props} draft={draft} edit={edit} onStart={begin} />}
      {isRunning && <Running job={job} host={props.host} areInterviews={draft.addsInterviews} />}
      {job?.notices.map((failure) => (
        <FailureNote failure={failure} />
      ))}
      {job?.failure && <Unfinished job={job} />}
      {job?.report && !hasForm && (
        <button class="point-link bench-back" onClick={() => setWantsForm(true)}>
          Change it, or start another
        </button>
      )}
      {job?.report && <div key={job.report.finished_at}>{showReport(job.report)}</div>}
      {unkept.map((report) => (
        <Earlier key={report.finished_at} report={report} showReport={showReport} />
      ))}
    </div>
  );
}

function Earlier(props: Pick<Props, 'showReport'> & { report: Deliberation }): JSX.Element {
  const { report, showReport } = props;
  const [isOpen, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary dir="auto">Earlier report: {report.text}</summary>
      {isOpen && showReport(report)}
    </details>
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
