import { useEffect, useState } from 'preact/hooks';

/** The browser withholds the address and the title of a tab that Plumbline may not read. */
export interface ActiveTab {
  id: number;
  url?: string;
  title?: string;
}

export function useActiveTab(windowId: number): ActiveTab | undefined {
  const [tab, setTab] = useState<ActiveTab>();
  useEffect(() => {
    const look = (): void =>
      void chrome.tabs.query({ windowId, active: true }).then(([active]) => {
        if (active?.id !== undefined)
          setTab({ id: active.id, url: active.url, title: active.title });
      });
    const onUpdated = (_id: number, _change: unknown, updated: chrome.tabs.Tab): void => {
      if (updated.active && updated.windowId === windowId) look();
    };
    // The last four give access, with which the address shows.
    const events = [
      chrome.tabs.onActivated,
      chrome.action.onClicked,
      chrome.contextMenus.onClicked,
      chrome.commands.onCommand,
      chrome.permissions.onAdded,
    ];
    for (const event of events) event.addListener(look);
    chrome.tabs.onUpdated.addListener(onUpdated);
    look();
    return () => {
      for (const event of events) event.removeListener(look);
      chrome.tabs.onUpdated.removeListener(onUpdated);
    };
  }, [windowId]);
  return tab;
}
