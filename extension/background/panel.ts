/**
 * Opens the side panel, which the browser allows only during a user's gesture: no `await` may come
 * before this call. If it is refused all the same, a small window takes its place.
 */
export async function openPanel(windowId: number): Promise<void> {
  try {
    await (FIREFOX ? chrome.sidebarAction.open() : chrome.sidePanel.open({ windowId }));
  } catch {
    if (FIREFOX && (await chrome.sidebarAction.isOpen({ windowId }))) return;
    const url = chrome.runtime.getURL(`panel.html?window=${windowId}`);
    const [open] = await chrome.runtime.getContexts({ documentUrls: [url] });
    if (open) await chrome.windows.update(open.windowId, { focused: true });
    else await chrome.windows.create({ url, type: 'popup', width: 440, height: 720 });
  }
}
