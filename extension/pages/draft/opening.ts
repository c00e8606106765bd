// The story with which the page opens: the one that its tab holds, or the one that its address names.
import { fail } from '../../../pkg/failure';
import type { DeskHost } from '../../../pkg/views/desk/host';
import { sampleStory } from '../../../pkg/views/desk/sample';
import { fromHistory, isStale, type Story, storyOf } from '../../../pkg/views/desk/story';
import { callEngine } from '../../shared/engine';

export interface Opening {
  story: Story;
  hint?: string;
  checksAtOnce?: boolean;
}

const FLAT =
  'The browser did not let Plumbline into that editor, so the paragraphs may be lost. Paste the story here to keep them.';

export async function opening(
  query: URLSearchParams,
  held: Partial<Story> | undefined,
  host: DeskHost,
): Promise<Opening> {
  const [entry, selected] = [query.get('story'), query.get('selection')];
  if (held) return { story: await broughtUpToDate(held) };
  if (entry) return { story: fromHistory(await callEngine('open_story', entry)) };
  if (query.has('sample')) return { story: await sampleStory(host), checksAtOnce: true };
  if (!selected) return { story: storyOf() };
  const selection = await callEngine('take_selection', selected);
  if (!selection?.text.trim()) {
    const cause = selection ? 'No text was found in that field.' : 'That text is no longer held.';
    throw fail('input', cause, 'Select the story and try again, or paste it here.');
  }
  return { story: storyOf({ text: selection.text }), hint: selection.isFlat ? FLAT : undefined };
}

/** The history has what was too large for the tab, and what she has done in another tab. */
async function broughtUpToDate(held: Partial<Story>): Promise<Story> {
  const found = held.entry && (await callEngine('open_story', held.entry).catch(() => undefined));
  // It may have been deleted there.
  if (!found) return storyOf({ ...held, entry: undefined });
  const kept = fromHistory(found);
  const own = { ...kept, ...held };
  const lead = Date.parse(found.report.checked_at) - Date.parse(own.report?.checked_at ?? '');
  if (lead === 0) return { ...own, report: found.report };
  return lead > 0 && !isStale(own) ? { ...kept, notes: own.notes, typed: own.typed } : own;
}
