import { callEngine } from '../shared/engine';
import { withWindow } from './check-selection';

type Click = chrome.contextMenus.OnClickData;

export const CHECK_DRAFT = {
  id: 'check-draft',
  title: 'Check this draft',
  contexts: ['editable'],
} satisfies chrome.contextMenus.CreateProperties;

/** Opens the Draft page with what she has selected. It checks nothing, and so sends nothing. */
export async function checkDraft(tab: chrome.tabs.Tab | undefined, click: Click): Promise<void> {
  const read = await readField(tab?.id ?? -1, click.frameId ?? 0);
  const selection = { text: read || (click.selectionText ?? ''), isFlat: !read };
  const id = crypto.randomUUID();
  await callEngine('hold_selection', { id, selection });
  withWindow(tab, (windowId, isPrivate) => {
    const url = `draft.html?selection=${id}${isPrivate ? '&private' : ''}`;
    // Chromium shows an extension's page only in a normal window.
    void chrome.tabs.create(isPrivate && !FIREFOX ? { url } : { url, windowId });
  });
}

/** Nothing, if the browser does not let the extension into that frame. */
async function readField(tabId: number, frameId: number): Promise<string | undefined> {
  if (tabId < 0 || frameId < 0) return undefined;
  const target = { tabId, frameIds: [frameId] };
  const frames = await chrome.scripting
    .executeScript<[], string>({ target, files: ['field-text.js'], injectImmediately: true })
    .catch(() => []);
  return frames[0]?.result;
}
