import { fail } from '../../pkg/failure';
import { callEngine } from './engine';
import type { PageOrder } from './protocol';
import type { ScanJob } from './scanning';

/** Starts a scan of a tab. False if the browser does not let Plumbline into it. */
export async function scanPage(tabId: number, job: ScanJob, isAutomatic = false): Promise<boolean> {
  const injection = { target: { tabId }, files: ['content.js'], injectImmediately: true };
  const [frame] = await chrome.scripting.executeScript(injection).catch(() => []);
  if (!frame) return false;
  // The address comes from the browser, never from the page.
  const { url, windowId, incognito: isPrivate } = await chrome.tabs.get(tabId);
  if (!url) return false;
  const tell = (order: PageOrder): Promise<string | null> =>
    chrome.tabs
      .sendMessage<PageOrder, string | null>(tabId, order, { documentId: frame.documentId })
      .catch(() => {
        throw fail('input', 'The page was left before it could be read.', 'Check it again.');
      });
  const heldId = await tell({ order: 'name_scan' });
  const scan = { job, tabId, windowId, url, isPrivate, isAutomatic, heldId };
  await tell({ order: 'scan', id: await callEngine('start_scan', scan) });
  return true;
}

/** Reaches every frame in which Plumbline has marked something. */
export async function tellTab(tabId: number, order: PageOrder): Promise<void> {
  await chrome.tabs.sendMessage(tabId, order).catch(() => undefined);
}
