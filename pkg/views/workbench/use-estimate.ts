import { useEffect, useState } from 'preact/hooks';
import type { Estimate, Failure } from '../../core-types';
import { toFailure } from '../../failure';
import type { Plan, WorkbenchHost } from './host';

const TYPING_PAUSE_MS = 200;

interface Answer {
  estimate?: Estimate;
  failure?: Failure;
}

/** The answer is always for this very plan, so that no job starts on another's estimate. */
export function useEstimate(host: WorkbenchHost, plan: Plan): Answer {
  const [answer, setAnswer] = useState<Answer & { plan: Plan }>();
  useEffect(() => {
    if (!plan.request.text) return;
    const life = new AbortController();
    const tell = (told: Answer): void => void (life.signal.aborted || setAnswer({ ...told, plan }));
    const ask = (): void =>
      void host.estimate(plan, life.signal).then(
        (estimate) => tell({ estimate }),
        (error: unknown) => tell({ failure: toFailure(error) }),
      );
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      life.abort();
    };
  }, [plan]);
  return answer?.plan === plan ? answer : {};
}
