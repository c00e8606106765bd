// A draft and its sources, from the caller's options to the engine's request.
import type { Document, Failure } from '../core-types';
import { toFailure } from '../failure';
import type { ReadResult } from '../files/content';
import { type DraftText, readDraft } from '../files/draft';
import { noReadableSource, withDistinctIds } from '../files/story-sources';
import { listOf, sourceTextOf, wrongArgument } from './arguments';
import { only } from './events';
import { documentOf, isFile, loaded, readFile } from './library';
import type { Session } from './session';
import type { DraftOptions, LibraryFile, Plumbline, ReadOptions } from './types';

type Source = NonNullable<DraftOptions['sources']>[number];

export function draftingOf(session: Session): Pick<Plumbline, 'draft' | 'desk'> {
  const { run } = session;
  return {
    async draft(draft, options = {}) {
      const { date, useLibrary, useRemoteSources, useLlm, previous, onEvent, signal } = options;
      const own = await draftTextOf(session, draft, options);
      const documents: Document[] = [];
      const unread: Failure[] = [];
      for (const [index, source] of listOf('sources', options.sources ?? []).entries()) {
        const read = await readSource(session, source, `sources[${index}]`, options);
        read.documents.forEach((document) => documents.push(document));
        read.problems.forEach((failure) => unread.push(failure));
      }
      const warnings = [...own.problems, ...unread];
      warnings.forEach((failure) => onEvent?.({ type: 'notice', failure }));
      if (!documents.length && !useLibrary && !useRemoteSources) throw noReadableSource(unread);
      const request = {
        ...{ text: own.text, sources: withDistinctIds(documents), date, previous },
        use_library: Boolean(useLibrary),
        collections: Array.isArray(useLibrary) ? useLibrary : undefined,
        use_remote_sources: useRemoteSources,
        use_llm: useLlm,
      };
      const job = { signal, onEvent: only(['claims', 'sentence', 'notice'], onEvent) };
      const report = await run('draft', request, job);
      return { ...report, warnings: [...warnings, ...report.warnings] };
    },
    async desk(report, change, { signal } = {}) {
      return run('act_on_story', { report, change }, { signal });
    },
  };
}

export async function draftTextOf(
  session: Session,
  draft: string | LibraryFile,
  options: ReadOptions,
): Promise<DraftText> {
  if (typeof draft === 'string') return { text: draft, problems: [] };
  if (!isFile(draft)) throw wrongArgument('draft', 'a string or a file');
  return readDraft(await loaded(draft), (file) => session.readFile(file, options));
}

async function readSource(
  session: Session,
  source: Source,
  name: string,
  options: ReadOptions,
): Promise<ReadResult> {
  if (!(source instanceof URL))
    return isFile(source)
      ? readFile(session, source, options)
      : { documents: [documentOf(sourceTextOf(name, source))], problems: [] };
  const { signal } = options;
  try {
    return { documents: [await session.run('read_url', source.href, { signal })], problems: [] };
  } catch (error) {
    const failure = toFailure(error);
    if (failure.kind === 'cancelled') throw error;
    return { documents: [], problems: [failure] };
  }
}
