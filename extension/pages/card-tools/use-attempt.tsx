import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { FailureNote } from '../../../pkg/views/failure-note';
import { LinkAccess } from './link-access';

type Work = () => Promise<unknown>;

/** Runs a tool's work. The note says that it is under way, or why it failed. */
export function useAttempt(status = 'Reading…'): {
  attempt: (work: Work) => void;
  note?: JSX.Element;
} {
  const [state, setState] = useState<{ work: Work; failure?: Failure }>();
  const attempt = (work: Work): void => {
    setState({ work });
    work().then(
      () => setState(undefined),
      (error: unknown) => {
        const failure = toFailure(error);
        setState(failure.kind === 'cancelled' ? undefined : { work, failure });
      },
    );
  };
  if (!state) return { attempt };
  const { work, failure } = state;
  const note = failure ? (
    <LinkAccess failure={failure} onAllowed={() => attempt(work)}>
      <FailureNote failure={failure} />
    </LinkAccess>
  ) : (
    <p class="facts" role="status">
      {status}
    </p>
  );
  return { attempt, note };
}
