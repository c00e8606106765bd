import { WANTS_SETTINGS } from '../shared/protocol';

/** A link that would open the settings in a new tab brings forward the one that has them. */
export function reuseSettingsTab(): void {
  addEventListener('click', (event) => {
    if (!(event.target as Element).closest('a[href="setup.html"][target]')) return;
    event.preventDefault();
    chrome.runtime.sendMessage(WANTS_SETTINGS).catch(() => undefined);
  });
}
