import { useEffect, useState } from 'preact/hooks';
import { CAN_ASK, type Grant } from '../shared/host-access';

/** A way to ask for the grant, in a click, for as long as it is lacking and can be asked for. */
export function useGrant(grant: Grant | undefined): ((then?: () => void) => void) | undefined {
  const origins = grant?.origins;
  const [isLacking, setLacking] = useState(false);
  useEffect(() => {
    if (!origins || !CAN_ASK) return setLacking(false);
    void chrome.permissions.contains({ origins }).then((has) => setLacking(!has));
  }, [origins?.join()]);
  if (!origins || !isLacking) return undefined;
  return (then) =>
    void chrome.permissions.request({ origins }).then(
      (isAllowed) => {
        setLacking(!isAllowed);
        if (isAllowed) then?.();
      },
      () => undefined,
    );
}
