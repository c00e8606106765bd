import type { Document } from '../core-types';
import { toFailure } from '../failure';
import { type ReadResult, refuseOversized } from '../files/content';
import { NOTHING_ADDED, sumOf } from '../runtime/transfer';
import { listOf, sourceTextOf, textOf } from './arguments';
import { only } from './events';
import type { Session } from './session';
import type { Library, LibraryFile, SourceText } from './types';

type Item = Parameters<Library['add']>[0][number];

export function libraryOf(session: Session): Library {
  const { run } = session;
  return {
    async add(items, { collection, onEvent, signal } = {}) {
      const job = { signal, onEvent: only(['stored', 'indexing'], onEvent) };
      const texts = listOf('items', items).flatMap((item, index) =>
        isFile(item) ? [] : [documentOf(sourceTextOf(`items[${index}]`, item))],
      );
      let report = NOTHING_ADDED;
      const ids: string[] = [];
      const store = async ({ documents, problems }: ReadResult): Promise<void> => {
        const placed = documents.map((one) => (collection ? { ...one, collection } : one));
        const stored = await run('add_documents', placed, job);
        report = sumOf(report, { ...stored, refused: [...problems, ...stored.refused] });
        for (const { id } of documents) ids.push(id);
      };
      await store({ documents: texts, problems: [] });
      // One at a time, so that only one file is in memory.
      for (const file of items.filter(isFile)) await store(await readFile(session, file, signal));
      await run('index_library', null, job);
      return { ...report, ids };
    },
    async list({ signal, ...page } = {}) {
      return run('list_documents', page, { signal });
    },
    async search(query, { mode, collections, limit, signal } = {}) {
      const request = { text: textOf('query', query), mode, limit, filter: { collections } };
      return run('search_library', request, { signal });
    },
    async remove(ids, { signal } = {}) {
      return run('remove_documents', listOf('ids', ids), { signal });
    },
  };
}

export function isFile(item: Item): item is LibraryFile {
  return item instanceof Blob || (typeof item === 'object' && item !== null && 'bytes' in item);
}

/** A file that cannot be read is reported, and does not keep the others out. */
export async function readFile(
  session: Session,
  file: LibraryFile,
  signal?: AbortSignal,
): Promise<ReadResult> {
  const name = textOf('name', file.name);
  try {
    if (!(file instanceof Blob)) return await session.readFile({ name, bytes: file.bytes }, signal);
    refuseOversized(name, file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return await session.readFile({ name, bytes, contentType: file.type || undefined }, signal);
  } catch (error) {
    const failure = toFailure(error);
    if (failure.kind === 'cancelled') throw error;
    return { documents: [], problems: [failure] };
  }
}

export function documentOf(given: SourceText): Document {
  return { ...given, id: given.id ?? given.url ?? idOf(given.text), title: given.title ?? '' };
}

/** FNV-1a, so that a text added twice is stored once. `crypto.subtle` is missing over plain http. */
function idOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return `text-${hash.toString(16)}`;
}
