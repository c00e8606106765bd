// The sites that are scanned without being asked. The saved list decides, and the browser's
// registration of the script follows it, since an update of the extension wipes that.
import { hostPattern } from './host-access';
import { loadPreferences, notSetUp, updatePreferences } from './preferences';

const SCRIPT = 'automatic';
/** Has a message after each change. */
export const SITES_CHANNEL = 'automatic-sites';

/** As permission patterns, such as `https://example.org/*`. */
export async function automaticSites(): Promise<string[]> {
  return (await loadPreferences())?.automaticSites ?? [];
}

export async function isAutomatic(url: string | undefined): Promise<boolean> {
  const site = hostPattern(url);
  if (!site || !(await automaticSites()).includes(site)) return false;
  return chrome.permissions.contains({ origins: [site] });
}

/** Must be called in a click. False if the user refuses access. */
export async function addSite(site: string): Promise<boolean> {
  if (!(await chrome.permissions.request({ origins: [site] }))) return false;
  if (!(await loadPreferences())) throw notSetUp();
  await change((sites) => [...new Set([...sites, site])].sort());
  return true;
}

/** Access to the site stays, since a link or a source may need it. */
export function removeSite(site: string): Promise<void> {
  return change((sites) => sites.filter((other) => other !== site));
}

/** A site whose access is withdrawn leaves the list, so that no later grant revives it. */
export function syncSites(): Promise<void> {
  return change((sites) => sites);
}

export function siteName(site: string): string {
  return site.replace(/^https:\/\/|\/\*$/g, '');
}

async function change(edit: (sites: string[]) => string[]): Promise<void> {
  await navigator.locks.request(SCRIPT, async () => {
    const saved = await automaticSites();
    const matches: string[] = [];
    for (const site of edit(saved)) {
      if (await chrome.permissions.contains({ origins: [site] })) matches.push(site);
    }
    if (matches.join() !== saved.join()) {
      await updatePreferences(() => ({ automaticSites: matches }));
    }
    const ids = [SCRIPT];
    const [registered] = await chrome.scripting.getRegisteredContentScripts({ ids });
    if (registered?.matches?.join() === matches.join()) return;
    if (registered) await chrome.scripting.unregisterContentScripts({ ids });
    if (matches.length === 0) return;
    await chrome.scripting.registerContentScripts([{ id: SCRIPT, js: ['automatic.js'], matches }]);
  });
  const channel = new BroadcastChannel(SITES_CHANNEL);
  channel.postMessage(null);
  channel.close();
}
