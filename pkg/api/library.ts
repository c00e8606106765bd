import type { Document } from '../core-types';
import { toFailure } from '../failure';
import { type ReadResult, refuseOversized } from '../files/content';
import type { FileToRead } from '../runtime/readers';
import { idsByName, isDocumentDate, withFields, sumOf } from '../runtime/transfer';
import { listOf, sourceTextOf, textOf, wrongArgument } from './arguments';
import { only } from './events';
import type { Session } from './session';
import type { Library, LibraryFile, ReadOptions, SourceText } from './types';

type Item = Parameters<Library['add']>[0][number];

export function libraryOf(session: Session): Library {
  const { run } = session;
  const idsOf = async (names: string[], signal?: AbortSignal): Promise<string[]> => {
    const held = idsByName((await run('list_documents', {}, { signal })).documents);
    return listOf('ids', names).flatMap((name) => held.get(textOf('ids[…]', name)) ?? []);
  };
  return {
    async add(items, { collection, date, onEvent, onPage, signal } = {}) {
      const job = { signal, onEvent: only(['stored', 'indexing'], onEvent) };
      const said = { collection, date: dateOf(date) };
      const texts = listOf('items', items).flatMap((item, index) =>
        isFile(item) ? [] : [documentOf(sourceTextOf(`items[${index}]`, item))],
      );
      const named = texts.flatMap((text) =>
        withFields([text], { ...said, date: text.date ? undefined : said.date }),
      );
      let report = await run('add_documents', named, job);
      let ids = texts.map(({ id }) => id);
      // One at a time, so that only one file is in memory.
      for (const file of items.filter(isFile)) {
        const { documents, problems } = await readFile(session, file, { signal, onPage });
        const read = {
          name: nameOf(file),
          is_location: false,
          documents: withFields(documents, said),
        };
        const { stored, ids: own } = await run('add_file', read, job);
        report = sumOf(report, { ...stored, refused: [...problems, ...stored.refused] });
        ids = ids.concat(own);
      }
      await run('index_library', null, job);
      return { ...report, ids };
    },
    async list({ signal, ...page } = {}) {
      return run('list_documents', page, { signal });
    },
    async search(query, { mode, collections, limit, signal } = {}) {
      const request = { text: textOf('query', query), mode, limit, filter: { collections } };
      return run('search_library', { ...request, only_matches: true }, { signal });
    },
    async setDate(ids, date, { signal } = {}) {
      const request = { date: dateOf(date ?? undefined), ids: await idsOf(ids, signal) };
      return run('date_documents', request, { signal });
    },
    async remove(ids, { signal } = {}) {
      return run('remove_documents', await idsOf(ids, signal), { signal });
    },
  };
}

function dateOf(date: string | undefined): string | undefined {
  if (date === undefined || isDocumentDate(textOf('date', date))) return date;
  throw wrongArgument('date', 'a real date, written as YYYY, YYYY-MM or YYYY-MM-DD');
}

/** A file that was picked with its folder is known by its path there. */
function nameOf(file: LibraryFile): string {
  return (file as Partial<File>).webkitRelativePath || textOf('name', file.name);
}

export function isFile(item: Item): item is LibraryFile {
  return item instanceof Blob || (typeof item === 'object' && item !== null && 'bytes' in item);
}

export async function loaded(file: LibraryFile): Promise<FileToRead> {
  const name = nameOf(file);
  if (!(file instanceof Blob)) return { name, bytes: file.bytes };
  refuseOversized(name, file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name, bytes, contentType: file.type || undefined };
}

/** A file that cannot be read is reported, and does not keep the others out. */
export async function readFile(
  session: Session,
  file: LibraryFile,
  options: ReadOptions,
): Promise<ReadResult> {
  // A file with no name is the caller's mistake, and not one more unread file.
  nameOf(file);
  try {
    return await session.readFile(await loaded(file), options);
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
