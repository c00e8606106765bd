import { fail, toFailure } from '../../pkg/failure';
import { isAutomatic } from '../shared/automatic-sites';
import { callEngine } from '../shared/engine';
import { scanPage } from '../shared/scan-page';
import type { ScanJob } from '../shared/scanning';
import { withWindow } from './check-selection';
import { ADD_PAGE } from './library';
import { openPanel } from './panel';

export const CHECK_PAGE = { ...ADD_PAGE, id: 'check-page', title: 'Check this page' };
export const AUDIT_LINKS = { ...ADD_PAGE, id: 'audit-links', title: 'Audit this page’s links' };

/** Opens the side panel too, which has the progress and the way to cancel. */
export function checkPage(tab: chrome.tabs.Tab | undefined, job: ScanJob): void {
  withWindow(tab, (windowId, isPrivate) => {
    void openPanel(windowId);
    scanOrFail(tab?.id ?? chrome.tabs.TAB_ID_NONE, job).catch((error: unknown) => {
      const id = crypto.randomUUID();
      return callEngine('start_check', { id, windowId, isPrivate, failure: toFailure(error) });
    });
  });
}

async function scanOrFail(tabId: number, job: ScanJob): Promise<void> {
  if (tabId >= 0 && (await scanPage(tabId, job))) return;
  throw fail(
    'input',
    'The browser does not let extensions read this page.',
    'Copy its text, and paste it above.',
  );
}

/** Any content script may ask. Only the browser's word for its site, and the user's list, count. */
export async function scanIfListed({ tab, frameId }: chrome.runtime.MessageSender): Promise<void> {
  if (tab?.id === undefined || frameId !== 0 || tab.incognito) return;
  if (await isAutomatic(tab.url)) await scanPage(tab.id, 'claims', true).catch(() => undefined);
}
