// Callbacks are used up to `openPanel`, as they carry the user's gesture along and promises do not.
import { callEngine } from '../shared/engine';
import { loadPreferences } from '../shared/preferences';
import type { NewCheck, PageOrder, Selected } from '../shared/protocol';
import { openPanel } from './panel';

type Click = chrome.contextMenus.OnClickData;

/** Checks what is selected in a tab. Without a click, the shortcut was pressed. */
export function checkSelection(tab: chrome.tabs.Tab | undefined, click?: Click): void {
  const id = crypto.randomUUID();
  const url = [click?.pageUrl, tab?.url].find((url) => url?.startsWith('http'));
  const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;

  withWindow(tab, (windowId) => {
    markSelection(tabId, id, click, (selected) => {
      const check = { id, url, windowId, text: selected?.text ?? click?.selectionText };
      if (selected?.isMarked) {
        const follow: PageOrder = { order: 'follow', id };
        // Also if the start fails, so that the mark does not stay pending.
        void start({ ...check, tabId }).finally(() => chrome.tabs.sendMessage(tabId, follow));
      } else {
        void openPanel(windowId);
        void start(check);
      }
    });
  });
}

/** A click in the PDF viewer or the side panel may come with no window. */
function withWindow(tab: chrome.tabs.Tab | undefined, then: (windowId: number) => void): void {
  if (tab && tab.windowId >= 0) return then(tab.windowId);
  chrome.windows.getLastFocused(({ id }) => then(id ?? chrome.windows.WINDOW_ID_NONE));
}

function markSelection(
  tabId: number,
  id: string,
  click: Click | undefined,
  then: (selected?: Selected) => void,
): void {
  if (tabId < 0) return then();
  const frameId = click && (click.frameId ?? 0);
  const target =
    frameId === undefined ? { tabId, allFrames: true } : { tabId, frameIds: [frameId] };
  chrome.scripting.executeScript({ target, files: ['content.js'], injectImmediately: true }, () => {
    if (chrome.runtime.lastError) return then();
    const order: PageOrder = { order: 'mark_selection', id, byKeyboard: !click };
    chrome.tabs.sendMessage(tabId, order, { frameId }, (selected?: Selected) =>
      then(chrome.runtime.lastError ? undefined : selected),
    );
  });
}

async function start(check: NewCheck): Promise<void> {
  await callEngine('start_check', check);
  // The check then waits as failed, to be tried again after the first run.
  if (!(await loadPreferences())) await chrome.runtime.openOptionsPage();
}
