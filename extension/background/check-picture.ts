import { callEngine } from '../shared/engine';
import type { ClickedPicture } from '../shared/picturing';
import { withWindow } from './check-selection';
import { openPanel } from './panel';

type Click = chrome.contextMenus.OnClickData;

export const CHECK_PICTURE = {
  id: 'check-picture',
  title: 'Check text in this image',
  contexts: ['image'],
} satisfies chrome.contextMenus.CreateProperties;

/**
 * Hands the picture to the side panel. It is never fetched, and so needs no access to its host.
 * Callbacks carry the user's gesture to `openPanel`, which comes last since it narrows the page.
 */
export function checkPicture(tab: chrome.tabs.Tab | undefined, click: Click): void {
  const page = click.pageUrl?.startsWith('http') ? click.pageUrl : undefined;
  withWindow(tab, (windowId) => {
    const show = (picture: ClickedPicture): void => {
      void openPanel(windowId);
      void callEngine('hold_picture', { windowId, picture: { ...picture, page } });
    };
    findPicture(tab?.id ?? -1, click, (found) => {
      if (found?.data) return show(found);
      chrome.tabs.captureVisibleTab(windowId, { format: 'png' }, (data) =>
        show(chrome.runtime.lastError ? {} : { ...found, data }),
      );
    });
  });
}

function findPicture(
  tabId: number,
  { frameId = 0, srcUrl = '' }: Click,
  then: (found?: ClickedPicture) => void,
): void {
  if (tabId < 0 || frameId < 0) return then();
  const target = { tabId, frameIds: [frameId] };
  chrome.scripting.executeScript(
    { target, func: copyPicture, args: [srcUrl], injectImmediately: true },
    (frames) => then(chrome.runtime.lastError ? undefined : frames[0]?.result),
  );
}

/** Runs in the page, and so can use nothing outside itself. */
function copyPicture(address: string): ClickedPicture {
  const MOST_PIXELS = 12_000_000;
  const all = [...document.images].filter(({ currentSrc, src }) =>
    [currentSrc, src].includes(address),
  );
  const image = all.find((one) => one.matches(':hover')) ?? all[0];
  if (!image?.naturalWidth) return {};
  const { naturalWidth, naturalHeight } = image;
  const scale = Math.min(Math.sqrt(MOST_PIXELS / (naturalWidth * naturalHeight)), 1);
  const canvas = document.createElement('canvas');
  [canvas.width, canvas.height] = [naturalWidth * scale, naturalHeight * scale];
  try {
    canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return { data: canvas.toDataURL() };
  } catch {
    // It is another site's, which only the screen shows. A frame does not know its place there.
    if (window !== top) return {};
    const box = image.getBoundingClientRect();
    const [x, y] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const width = (Math.min(box.right, innerWidth) - x) / innerWidth;
    const height = (Math.min(box.bottom, innerHeight) - y) / innerHeight;
    if (width <= 0 || height <= 0) return {};
    return { crop: { left: x / innerWidth, top: y / innerHeight, width, height } };
  }
}
