import type { JSX } from 'preact';
import type { Failure } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { CAN_ASK, grantFor, unreadLink } from '../../shared/host-access';
import { useGrant } from '../use-grant';

interface Props {
  failure: Failure;
  onAllowed: () => void;
  /** What to show when access would not help. */
  children: JSX.Element;
}

/** Offers access to the hosts of a link, of pages found or of a model, which did not answer without it. */
export function LinkAccess({ failure, onAllowed, children }: Props): JSX.Element {
  const [grant, link] = [grantFor(failure), unreadLink(failure)];
  const ask = useGrant(grant);
  if (link && !CAN_ASK) {
    const next_step = 'If Plumbline lacks access to that site, the sidebar can ask for it.';
    return <FailureNote failure={{ ...failure, next_step }} />;
  }
  if (!grant || !ask) return children;
  const button = (
    <button type="button" onClick={() => ask(onAllowed)}>
      Allow {grant.name} and check again
    </button>
  );
  if (!link) {
    return (
      <>
        {children}
        <div class="actions card-actions">{button}</div>
      </>
    );
  }
  const message = `The link ${link} was not read.`;
  const next_step = `Plumbline needs access to ${grant.name} to fetch it, which it does without your cookies.`;
  return <FailureNote failure={{ ...failure, message, next_step }}>{button}</FailureNote>;
}
