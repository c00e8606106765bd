/** Set by the build, which then drops the other browser's code. */
declare const FIREFOX: boolean;

declare namespace chrome.sidebarAction {
  function open(): Promise<void>;
  function isOpen(details: { windowId: number }): Promise<boolean>;
}
