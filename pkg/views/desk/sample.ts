// The sample story, which both hosts ship beside their pages.
import { fail } from '../../failure';
import type { DeskHost } from './host';
import { type Story, storyOf } from './story';

const SOURCES = ['audit.md', 'barrier-costs.csv', 'interview.vtt'];

async function fetched(path: string): Promise<Blob> {
  const response = await fetch(`sample-draft/${path}`).catch(() => undefined);
  if (response?.ok) return response.blob();
  throw fail('input', `The sample's ${path} could not be loaded.`, 'Reload the page.');
}

export async function sampleStory({ read }: Pick<DeskHost, 'read'>): Promise<Story> {
  const { signal } = new AbortController();
  const story = storyOf({ text: await (await fetched('draft.txt')).text(), date: '2026-11-03' });
  for (const name of SOURCES) {
    const file = new File([await fetched(`sources/${name}`)], name);
    const { documents, problems } = await read(file, signal);
    story.sources.push(...documents);
    story.unread.push(...problems);
  }
  return story;
}
