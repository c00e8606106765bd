import type { Snapshot } from '../../pkg/page/snapshot';

export type ShownPage = Snapshot & { url: string; isHtml: boolean };

export const SNAPSHOT_TYPE = 'text/html; charset=utf-8';

/** What a tab shows now. Nothing, if it is closed or asleep, may not be read, or shows a PDF. */
export async function readTab(tabId: number): Promise<ShownPage | undefined> {
  if (tabId < 0) return undefined;
  const injection = { target: { tabId }, files: ['snapshot.js'], injectImmediately: true };
  const [frame] = await chrome.scripting
    .executeScript<[], ShownPage | undefined>(injection)
    .catch(() => []);
  return frame?.result ?? undefined;
}
