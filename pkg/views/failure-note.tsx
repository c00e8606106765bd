import type { ComponentChildren, JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Failure } from '../core-types';
import { Remedies } from './remedies';

interface Props {
  failure: Failure;
  /** Buttons and links that mend it. */
  children?: ComponentChildren;
  /** Does the work again, once a remedy of the host's has mended it. */
  onMended?: () => void;
}

export function FailureNote({ failure, children, onMended }: Props): JSX.Element {
  const remedy = useContext(Remedies)(failure, onMended);
  if (remedy) return remedy;
  return (
    <div class="failure" role="alert">
      <p>
        <strong>{failure.message}</strong> {failure.next_step}
      </p>
      <div class="actions">{children}</div>
    </div>
  );
}
