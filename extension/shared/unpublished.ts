// Words in a text field or an editor may be unpublished, so they leave the device only once the
// user has agreed. The sites on which she has are kept as permission patterns.
import { hostPattern } from './host-access';
import { loadPreferences, updatePreferences } from './preferences';
import type { NewCheck } from './protocol';

export async function mustAsk({ isEditable, url }: NewCheck): Promise<boolean> {
  const preferences = isEditable && (await loadPreferences());
  if (!preferences) return false;
  const { engine, unpublishedSites = [] } = preferences;
  const sends = engine.sources.length > 0 || !!engine.llm || !!engine.trace?.otlp?.include_text;
  return sends && !unpublishedSites.includes(hostPattern(url) ?? '');
}

export function stopAskingOn(site: string): Promise<void> {
  return updatePreferences(({ unpublishedSites = [] }) => ({
    unpublishedSites: [...new Set([...unpublishedSites, site])].sort(),
  }));
}

export function askAgainOn(site: string): Promise<void> {
  return updatePreferences(({ unpublishedSites = [] }) => ({
    unpublishedSites: unpublishedSites.filter((other) => other !== site),
  }));
}
