import { WANTS_AUTOMATIC_SCAN } from '../shared/scanning';

/** Asks for an automatic scan, once the tab is in sight. The background decides. */
export function askWhenShown(): void {
  if (document.hidden) {
    return document.addEventListener('visibilitychange', askWhenShown, { once: true });
  }
  // After an update of the extension, the script of the old one reaches nobody.
  if (chrome.runtime.id) chrome.runtime.sendMessage(WANTS_AUTOMATIC_SCAN).catch(() => undefined);
}
