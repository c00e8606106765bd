import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { askAccess, CAN_ASK, hostPattern, unreadLink } from '../../shared/host-access';

interface Props {
  failure: Failure;
  onAllowed: () => void;
  /** What to show when access would not help. */
  children: JSX.Element;
}

/** Offers access to the host of a link that could not be read without it. */
export function LinkAccess({ failure, onAllowed, children }: Props): JSX.Element {
  const link = unreadLink(failure);
  const [isLacking, setLacking] = useState(false);
  useEffect(() => {
    const origin = hostPattern(link);
    if (!origin || !CAN_ASK) return setLacking(false);
    void chrome.permissions.contains({ origins: [origin] }).then((has) => setLacking(!has));
  }, [link]);
  if (link && !CAN_ASK) {
    const next_step = 'If Plumbline lacks access to that site, the sidebar can ask for it.';
    return <FailureNote failure={{ ...failure, next_step }} />;
  }
  if (!link || !isLacking) return children;
  const { hostname } = new URL(link);
  const message = `The link ${link} was not read.`;
  const next_step = `Plumbline needs access to ${hostname} to fetch it, which it does without your cookies.`;
  return (
    <FailureNote failure={{ ...failure, message, next_step }}>
      <button
        type="button"
        onClick={() => void askAccess([link]).then((isAllowed) => isAllowed && onAllowed())}
      >
        Allow {hostname} and check again
      </button>
    </FailureNote>
  );
}
