// From the names after --document to a story's sources.
import type { Document, Failure } from '../core-types';
import { fail, toFailure } from '../failure';
import type { ReadResult } from '../files/content';
import { withDistinctIds, withoutCopiesOf } from '../files/story-sources';
import type { Core } from '../runtime/core';
import { filesAt, idOfFile } from './files';
import { readInput } from './input';
import { showScanProgress } from './terminal';

interface Story {
  /** Its file. */
  draft: string;
  text: string;
  library?: string;
}

/** One that cannot be read is a problem, and does not keep the others out. */
export async function readSources(core: Core, names: string[], story: Story): Promise<ReadResult> {
  const documents: Document[][] = [];
  const problems: Failure[][] = [];
  const attempt = <Value>(work: Promise<Value>): Promise<Value | undefined> =>
    work.catch((error: unknown) => void problems.push([toFailure(error)]));
  const seen = new Set([idOfFile(story.draft)]);
  for (const name of names) {
    if (/^https?:\/\//i.test(name)) {
      documents.push([(await attempt(core.run('read_url', name))) ?? []].flat());
      continue;
    }
    if (idOfFile(name) === idOfFile(story.draft)) {
      const { failure } = fail('input', `${name} is the draft itself.`, 'It was left out.');
      problems.push([failure]);
    }
    for (const path of (await attempt(filesAt(name, story.library))) ?? []) {
      const id = idOfFile(path);
      if (seen.has(id) || isLockFile(path)) continue;
      seen.add(id);
      const file = { name: path === '-' ? 'Standard input' : id };
      const read = await attempt(
        readInput(path).then((bytes) =>
          core.readFile({ ...file, bytes }, { onPage: showScanProgress }),
        ),
      );
      documents.push(read?.documents ?? []);
      problems.push(read?.problems ?? []);
    }
  }
  // Nor is a copy of the draft its source, such as the Word file that was exported beside it.
  const others = withoutCopiesOf(story.text, documents.flat());
  return { documents: withDistinctIds(others), problems: problems.flat() };
}

/** Word puts one beside each file that is open. */
const isLockFile = (path: string): boolean => /(?:^|[\\/])~\$[^\\/]*$/.test(path);
