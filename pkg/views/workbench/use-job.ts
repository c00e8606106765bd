import { useEffect, useRef, useState } from 'preact/hooks';
import type { Direction, Document, Failure, JobEvent } from '../../core-types';
import { toFailure } from '../../failure';
import type { Deliberation } from '../record';
import type { Pausing } from './draft';
import type { Plan, Run, WorkbenchHost } from './host';
import { afterEvent, type Progress, STARTING } from './progress';

export interface Job {
  plan: Plan;
  progress: Progress;
  /** What went wrong beside the work, such as that the report could not be kept. */
  notices: Failure[];
  /** It runs until it has one of these two. */
  report?: Deliberation;
  failure?: Failure;
  cancel: () => void;
  add: (documents: Document[]) => Promise<unknown>;
  direct: (direction: Direction) => void;
}

const CANCELLED: Failure = { kind: 'cancelled', message: 'It was cancelled.', next_step: '' };

export function useJob(
  host: WorkbenchHost,
): [Job | undefined, (plan: Plan, pausing: Pausing) => void] {
  const [shown, show] = useState<Job>();
  const running = useRef<AbortController>();
  useEffect(() => {
    host.findRunning?.().then(
      (found) => found && !running.current && follow(found.plan, 'never', found.follow),
      // The form names what is wrong with the engine.
      () => undefined,
    );
    return () => running.current?.abort();
  }, []);

  const follow = (plan: Plan, pausing: Pausing, run: Run): void => {
    running.current?.abort();
    const life = (running.current = new AbortController());
    let id = '';
    let answeredRound = 0;
    const change = (changed: Partial<Job>): void => {
      if (!life.signal.aborted) show((job = { ...job, ...changed }));
    };
    const end = (how: Partial<Job>): void => {
      change(how);
      life.abort();
    };
    const fail = (error: unknown): void => end({ failure: toFailure(error) });
    let job: Job = {
      plan,
      progress: STARTING,
      notices: [],
      cancel: () => end({ failure: CANCELLED }),
      add: (documents) => host.steer({ id, documents }),
      direct: (direction) => {
        if (!job.progress.pause) return;
        answeredRound = job.progress.pause.round;
        change({ progress: { ...job.progress, now: 'Going on…', pause: undefined } });
        host.steer({ id, direction }).catch(fail);
      },
    };
    const onEvent = (told: JobEvent): void => {
      if (life.signal.aborted) return;
      if (told.type === 'notice') return change({ notices: [...job.notices, told.failure] });
      const event = told.type === 'deliberation' ? told.event : undefined;
      if (event?.step === 'started') id = event.id;
      // A debate pauses anew after each addition, and that may cross the user's answer.
      if (event?.step === 'paused' && event.round <= answeredRound) return;
      const wasPaused = job.progress.pause !== undefined;
      change({ progress: afterEvent(job.progress, told) });
      if (event?.step === 'paused' && !wasPaused && pausing === 'thin' && !event.coverage.is_thin)
        job.direct('continue');
    };
    show(job);
    run({ signal: life.signal, onEvent }).then((report) => end({ report }), fail);
  };
  return [shown, (plan, pausing) => follow(plan, pausing, (job) => host.start(plan, job))];
}
