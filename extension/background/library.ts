import { callEngine } from '../shared/engine';
import { type Addition, inbox } from '../shared/inbox';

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
  const url = chrome.runtime.getURL('library.html');
  const [open] = await chrome.runtime.getContexts({ documentUrls: [url] });
  if (!open) return void (await chrome.tabs.create({ url }));
  await chrome.tabs.update(open.tabId, { active: true });
  await chrome.windows.update(open.windowId, { focused: true });
}

async function readPage(url: string, tabId: number): Promise<Addition> {
  const func = (): string | false =>
    document.contentType.includes('html') && document.documentElement.outerHTML;
  const frames =
    tabId < 0
      ? []
      : await chrome.scripting.executeScript({ target: { tabId }, func }).catch(() => []);
  const html = frames[0]?.result;
  // A PDF has no text in its page, and is fetched.
  if (!html) return { kind: 'url', name: url };
  const file = new Blob([html], { type: 'text/html; charset=utf-8' });
  return { kind: 'file', name: url, url, file };
}

/** Takes up what the browser's last run left unfinished. */
export async function resumeLibrary(): Promise<void> {
  if (await inbox.hasWork()) await callEngine('resume_library', null);
}
