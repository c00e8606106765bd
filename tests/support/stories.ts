// The invented stories of tests/fixtures/drafts, each with its sources.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { DraftRequest } from '../../pkg/core-types';
import { readDocuments } from '../../pkg/files/read';

const FIXTURES = fileURLToPath(new URL('../fixtures/drafts/', import.meta.url));

export const storiesIn = (folder: string): string[] =>
  existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];

export const fixtureStories = (half: 'tuning' | 'held-out'): string[] =>
  storiesIn(join(FIXTURES, half));

export async function readStory(folder: string): Promise<DraftRequest> {
  const read = (name: string) => readDocuments(name, readFileSync(join(folder, 'sources', name)));
  const files = await Promise.all(readdirSync(join(folder, 'sources')).map(read));
  return {
    ...(JSON.parse(readFileSync(join(folder, 'story.json'), 'utf8')) as { date: string }),
    text: readFileSync(join(folder, 'draft.txt'), 'utf8'),
    sources: files.flatMap(({ documents }) => documents),
  };
}
