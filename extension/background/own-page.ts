/** Brings one of the extension's pages forward, in the tab that has it already if there is one. */
export async function showOwnPage(path: string): Promise<void> {
  const url = chrome.runtime.getURL(path);
  const tabs = await chrome.runtime.getContexts({ contextTypes: ['TAB'] });
  const open = tabs.find(({ documentUrl }) => documentUrl?.startsWith(url));
  if (!open) return void (await chrome.tabs.create({ url }));
  await chrome.tabs.update(open.tabId, { active: true });
  await chrome.windows.update(open.windowId, { focused: true });
}
