import { callEngine } from '../shared/engine';
import { loadPreferences } from '../shared/preferences';
import type { NewCheck, PageOrder, Selected } from '../shared/protocol';
import { mustAsk } from '../shared/unpublished';
import { showOwnPage } from './own-page';
import { openPanel } from './panel';

type Click = chrome.contextMenus.OnClickData;
type SelectedIn = Selected & { documentId: string };

/**
 * Checks what is selected in a tab. Without a click, the shortcut was pressed. Callbacks lead up to
 * `openPanel`, since they carry the user's gesture along. Promises and messages do not.
 */
export function checkSelection(tab: chrome.tabs.Tab | undefined, click?: Click): void {
  const url = [click?.pageUrl, tab?.url].find((url) => url?.startsWith('http'));
  const tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
  withWindow(tab, (windowId, isPrivate) => {
    readSelection(tabId, click, (selected) => {
      const text = selected?.text ?? click?.selectionText;
      const context = selected?.context;
      const isEditable = selected?.isEditable || click?.editable;
      const check = {
        id: crypto.randomUUID(),
        url,
        windowId,
        isPrivate,
        text,
        context,
        isEditable,
      };
      void (selected?.canMark ? checkInPage(check, tabId, selected, !click) : checkInPanel(check));
    });
  });
}

/** A click in the PDF viewer or the side panel may come with no window. */
export function withWindow(
  tab: chrome.tabs.Tab | undefined,
  then: (windowId: number, isPrivate: boolean) => void,
): void {
  if (tab && tab.windowId >= 0) return then(tab.windowId, tab.incognito);
  chrome.windows.getLastFocused(({ id, incognito }) =>
    then(id ?? chrome.windows.WINDOW_ID_NONE, incognito),
  );
}

function readSelection(
  tabId: number,
  click: Click | undefined,
  then: (selected?: SelectedIn) => void,
): void {
  const frameId = click?.frameId ?? 0;
  if (tabId < 0 || frameId < 0) return then();
  const target = click ? { tabId, frameIds: [frameId] } : { tabId, allFrames: true };
  const injection = { target, files: ['content.js'], injectImmediately: true };
  chrome.scripting.executeScript<[], Selected | undefined>(injection, (frames) => {
    if (chrome.runtime.lastError) return then();
    // Frames that do not have the keyboard may still hold an old selection.
    const frame = frames.find(({ result }) => result && (click ?? result.hasKeyboard));
    then(frame?.result && { ...frame.result, documentId: frame.documentId });
  });
}

async function checkInPage(
  check: NewCheck,
  tabId: number,
  { text, documentId }: SelectedIn,
  takeFocus: boolean,
): Promise<void> {
  // A question behind a badge would go unseen. Settings that cannot be read fail the check itself.
  if (check.isEditable && (await mustAsk(check).catch(() => false))) return checkInPanel(check);
  const { id } = check;
  const tell = (order: PageOrder): Promise<unknown> =>
    chrome.tabs.sendMessage(tabId, order, { documentId }).catch(() => false);
  if (!(await tell({ order: 'mark', id, text, takeFocus }))) return checkInPanel(check);
  // Also if the start fails, so that the mark does not stay pending.
  await start({ ...check, tabId }).finally(() => tell({ order: 'follow', id }));
}

async function checkInPanel(check: NewCheck): Promise<void> {
  await Promise.all([openPanel(check.windowId), start(check)]);
}

async function start(check: NewCheck): Promise<void> {
  await callEngine('start_check', check);
  const preferences = await loadPreferences().catch(() => undefined);
  // The check then waits as failed, to be tried again after the first run.
  if (!preferences) await showOwnPage('setup.html');
}
