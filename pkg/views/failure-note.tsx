import type { ComponentChildren, JSX } from 'preact';
import type { Failure } from '../core-types';

interface Props {
  failure: Failure;
  /** Buttons and links that mend it. */
  children?: ComponentChildren;
}

export function FailureNote({ failure, children }: Props): JSX.Element {
  return (
    <div class="failure" role="alert">
      <p>
        <strong>{failure.message}</strong> {failure.next_step}
      </p>
      <div class="actions">{children}</div>
    </div>
  );
}
