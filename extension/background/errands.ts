import type { Errand } from '../shared/protocol';
import { redirectTarget } from './redirects';

export async function runErrand(errand: Errand): Promise<string | undefined> {
  if (errand.errand === 'find_redirect') return redirectTarget(errand.url);
  const { tabId, text, title } = errand;
  // The tab may have been closed.
  await Promise.allSettled([
    chrome.action.setBadgeText({ tabId, text }),
    chrome.action.setBadgeBackgroundColor({ tabId, color: '#52566f' }),
    chrome.action.setTitle({ tabId, title }),
  ]);
}
