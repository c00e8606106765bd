import { useState } from 'preact/hooks';
import type { Failure } from '../core-types';
import { toFailure } from '../failure';

interface Work {
  isBusy: boolean;
  failure?: Failure;
  /** Does nothing while busy, so that a control need not be disabled and lose the focus. */
  attempt: (work: () => Promise<unknown>) => void;
}

export function useWork(): Work {
  const [state, setState] = useState<Omit<Work, 'attempt'>>({ isBusy: false });
  const attempt: Work['attempt'] = (work) => {
    if (state.isBusy) return;
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, failure: toFailure(error) }),
    );
  };
  return { ...state, attempt };
}
