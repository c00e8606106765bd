import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Document } from '../../core-types';
import { Rounds } from '../report/debate';
import { Experts } from '../report/panel';
import { Setbacks, ThinCoverage } from '../report/parts';
import { Adder } from './adder';
import { DocumentList } from './document-list';
import { withAdded } from './draft';
import type { WorkbenchHost } from './host';
import type { Progress } from './progress';
import type { Job } from './use-job';

interface Props {
  job: Job;
  host: WorkbenchHost;
  areInterviews: boolean;
}

export function Running(props: Props): JSX.Element {
  const { plan, progress, cancel } = props.job;
  const { now, pause, log, mode, waitsFor } = progress;
  return (
    <div class="report">
      <header class="report-head">
        <p class="report-kind">
          {plan.kind === 'debate' ? 'Debate' : 'Expert panel'}
          {mode === 'quotation' && ' · quotation only'}
        </p>
        <h2 dir="auto">{plan.request.text}</h2>
      </header>
      <div class="bench-status" data-waiting={pause !== undefined}>
        <div>
          <p role="status">{now}</p>
          {!pause && <p class="facts">{waitsFor ? `Waiting for ${waitsFor}…` : log.at(-1)}</p>}
        </div>
        <button onClick={cancel}>Cancel</button>
      </div>
      {pause && <Pause {...props} pause={pause} />}
      <SoFar progress={progress} />
    </div>
  );
}

export function SoFar({ progress }: { progress: Progress }): JSX.Element {
  const { setbacks, turns, experts, mode = 'llm' } = progress;
  return (
    <>
      <Setbacks setbacks={setbacks} />
      <Rounds turns={turns} mode={mode} />
      <Experts experts={experts} />
    </>
  );
}

function Pause(props: Props & { pause: NonNullable<Progress['pause']> }): JSX.Element {
  const { job, host, pause } = props;
  const [areInterviews, setAreInterviews] = useState(props.areInterviews);
  const [isReading, setIsReading] = useState(false);
  const [added, setAdded] = useState<Document[]>([]);
  return (
    <div class="report-fold" role="group" aria-label="Between rounds">
      <ThinCoverage coverage={pause.coverage} />
      <p>Add a file or a URL, and it is searched at once for both sides.</p>
      <Adder
        host={host}
        areInterviews={areInterviews}
        onInterviews={setAreInterviews}
        isReading={isReading}
        onReading={setIsReading}
        onRead={async (documents) => {
          await job.add(documents);
          setAdded((earlier) => withAdded(earlier, documents));
        }}
      />
      <DocumentList documents={added} />
      <p class="outcome" aria-live="polite">
        {pause.added.join(' ')}
      </p>
      <div class="actions">
        <button class="primary" disabled={isReading} onClick={() => job.direct('continue')}>
          Continue
        </button>
        <button disabled={isReading} onClick={() => job.direct('finish')}>
          Finish now
        </button>
      </div>
    </div>
  );
}
