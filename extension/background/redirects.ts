// `fetch` hides where a redirect leads. `webRequest` shows it, but only here, and only for a host
// that the user has allowed. It listens for one request at a time, and so never to her browsing.
import { hostPattern } from '../shared/host-access';
import type { RedirectQuestion } from '../shared/protocol';

const PATIENCE_MS = 20_000;
/** The event and the reply travel apart, so the event may be the later one. */
const EVENT_LAG_MS = 1000;

export function answerRedirectQuestions(): void {
  chrome.runtime.onMessage.addListener(({ redirectOf }: RedirectQuestion, sender, reply) => {
    if (!redirectOf || sender.url !== chrome.runtime.getURL('offscreen.html')) return false;
    targetOf(redirectOf).then(reply, () => reply(undefined));
    return true;
  });
}

/** Makes the request again, and does not follow it: the engine decides whether that may be done. */
async function targetOf(url: string): Promise<string | undefined> {
  const origin = hostPattern(url);
  if (!origin || !(await chrome.permissions.contains({ origins: [origin] }))) return undefined;
  let found: (target?: string) => void;
  const target = new Promise<string | undefined>((resolve) => (found = resolve));
  const listener = (seen: { url: string; initiator?: string; redirectUrl: string }): void => {
    if (seen.url === url && seen.initiator === location.origin) found(seen.redirectUrl);
  };
  chrome.webRequest.onBeforeRedirect.addListener(listener, { urls: [origin] });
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
    chrome.webRequest.onBeforeRedirect.removeListener(listener);
  }
}
