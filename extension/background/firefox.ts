// Firefox has no offscreen documents, so its background page is the engine's document too.
import type { Channel } from '../../pkg/runtime/rpc';
import { BACKGROUND } from '../offscreen/access';
import { answer, isBusy } from '../offscreen/main';
import { route } from '../shared/connection';
import './main';

/** Firefox ends a background page, with its workers, after 30 s without a call of its API. */
const HEARTBEAT_MS = 5000;

setInterval(() => isBusy() && void chrome.runtime.getPlatformInfo(), HEARTBEAT_MS);

route.open = () => {
  const [near, far] = [new EventTarget(), new EventTarget()];
  answer(channelBetween(far, near), BACKGROUND);
  return channelBetween(near, far);
};

function channelBetween(own: EventTarget, other: EventTarget): Channel {
  return {
    send: (data) => other.dispatchEvent(new MessageEvent('message', { data })),
    onMessage: (listener) =>
      own.addEventListener('message', (event) => listener((event as MessageEvent).data)),
    onClose: (listener) => own.addEventListener('close', listener),
    close: () => other.dispatchEvent(new Event('close')),
  };
}
