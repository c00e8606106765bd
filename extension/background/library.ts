import { callEngine } from '../shared/engine';
import { type Addition, inbox } from '../shared/inbox';
import { readTab, SNAPSHOT_TYPE } from '../shared/read-tab';
import { showOwnPage } from './own-page';

export const ADD_PAGE = {
  id: 'add-page',
  title: 'Add this page to the library',
  contexts: ['page'],
  documentUrlPatterns: ['http://*/*', 'https://*/*'],
} satisfies chrome.contextMenus.CreateProperties;

/** Adds the page as the user sees it, so also one behind a login. The library's page reports. */
export async function addPage(address: string, tab: chrome.tabs.Tab | undefined): Promise<void> {
  await inbox.put(await readPage(address.replace(/#.*/, ''), tab?.id ?? chrome.tabs.TAB_ID_NONE));
  await callEngine('resume_library', null);
  await showOwnPage('library.html');
}

async function readPage(url: string, tabId: number): Promise<Addition> {
  const page = await readTab(tabId);
  // A file, or a page that cannot be read whole in its tab, is fetched.
  if (!page?.isHtml || page.isCut) return { kind: 'url', name: url };
  return { kind: 'file', name: url, url, file: new Blob([page.html], { type: SNAPSHOT_TYPE }) };
}

/** Takes up what the browser's last run left unfinished. */
export async function resumeLibrary(): Promise<void> {
  if (await inbox.hasWork()) await callEngine('resume_library', null);
}
