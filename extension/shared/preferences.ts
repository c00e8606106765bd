// Kept in the extension's own IndexedDB: content scripts can read `chrome.storage`, but not this.
import type { Settings } from '../../pkg/core-types';
import { fail } from '../../pkg/failure';
import { BrowserStore } from '../../pkg/storage/browser-store';

export interface Preferences {
  engine: Settings;
  /** Stands in for the model hub. */
  mirror?: string;
  /** The library's collections that a check searches by default. None means the whole library. */
  collections?: string[];
  /** See `automatic-sites.ts`. */
  automaticSites?: string[];
  /** See `unpublished.ts`. */
  unpublishedSites?: string[];
  /** By default, results are kept. */
  keepsHistory?: boolean;
  /** Another model at the LLM's provider, which audits debates and panels. */
  auditModel?: string;
}

/** A claim takes about three calls of an LLM, so these cover a long article, and five a day. */
export const DEFAULT_SPENDING = { per_page: 100, per_day: 500, automatic: false };

const VERSION = 1;
const KEY = 'preferences';
const store = new BrowserStore('settings');

/** Nothing, until the user has finished the first run. */
export async function loadPreferences(): Promise<Preferences | undefined> {
  const bytes = await store.get(KEY);
  if (!bytes) return undefined;
  const { version, ...preferences } = JSON.parse(new TextDecoder().decode(bytes)) as Preferences & {
    version: number;
  };
  if (version > VERSION) {
    throw fail(
      'settings',
      'The settings were saved by a newer Plumbline.',
      'Update the extension, which will find them as they were.',
    );
  }
  return { ...preferences, engine: { spending: DEFAULT_SPENDING, ...preferences.engine } };
}

export function savePreferences(preferences: Preferences): Promise<void> {
  const json = JSON.stringify({ ...preferences, version: VERSION });
  return store.put(KEY, new TextEncoder().encode(json));
}

/** Keeps every other page from changing the preferences meanwhile. */
export async function withLock<T>(work: () => Promise<T>): Promise<T> {
  return navigator.locks.request(KEY, work);
}

/** Changes some of the saved preferences. Before the first run there are none to change. */
export async function updatePreferences(
  change: (saved: Preferences) => Partial<Preferences>,
): Promise<void> {
  await withLock(async () => {
    const saved = await loadPreferences();
    if (saved) await savePreferences({ ...saved, ...change(saved) });
  });
}

/** What a job is told of storing. The engine keeps nothing of one from a private window. */
export async function keeping(isPrivate: boolean): Promise<{ keep: boolean; is_private: boolean }> {
  return { keep: (await loadPreferences())?.keepsHistory !== false, is_private: isPrivate };
}

export function notSetUp(): Error {
  return fail('settings', 'Plumbline is not set up yet.', 'Finish the set-up, then try again.');
}
