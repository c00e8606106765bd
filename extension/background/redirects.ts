// `fetch` hides where a redirect leads. `webRequest` shows it, but only here, and only for a host
// that the user has allowed. It listens for one request at a time, and so never to her browsing.
import { hostPattern } from '../shared/host-access';

const PATIENCE_MS = 20_000;
/** The event and the reply travel apart, so the event may be the later one. */
const EVENT_LAG_MS = 1000;

type Reply = chrome.webRequest.OnHeadersReceivedDetails & { originUrl?: string };

/** Makes the request again, and does not follow it: the engine decides whether that may be done. */
export async function redirectTarget(url: string): Promise<string | undefined> {
  const origin = hostPattern(url);
  if (!origin || !(await chrome.permissions.contains({ origins: [origin] }))) return undefined;
  let found: (target?: string) => void;
  const target = new Promise<string | undefined>((resolve) => (found = resolve));
  const onHeaders = (seen: Reply): undefined => {
    if (seen.url !== url || !seen.originUrl?.startsWith(`${location.origin}/`)) return;
    const header = seen.responseHeaders?.find(({ name }) => name.toLowerCase() === 'location');
    if (header?.value) found(header.value);
  };
  const onRedirect = (seen: { url: string; initiator?: string; redirectUrl: string }): void => {
    if (seen.url === url && seen.initiator === location.origin) found(seen.redirectUrl);
  };
  const { onHeadersReceived, onBeforeRedirect } = chrome.webRequest;
  // Firefox reports no redirect that is not followed. Chromium's own, as for HSTS, have no headers.
  if (FIREFOX) onHeadersReceived.addListener(onHeaders, { urls: [origin] }, ['responseHeaders']);
  else onBeforeRedirect.addListener(onRedirect, { urls: [origin] });
  try {
    // A round trip to the browser, after which the listener is in place.
    await chrome.runtime.getPlatformInfo();
    await fetch(url, {
      redirect: 'manual',
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
      cache: 'no-store',
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    setTimeout(() => found(), EVENT_LAG_MS);
    return await target;
  } finally {
    if (FIREFOX) onHeadersReceived.removeListener(onHeaders);
    else onBeforeRedirect.removeListener(onRedirect);
  }
}
