// Brings documents into a library of any size, and takes them out. An export's format is in `src/engine/library/transfer.rs`.
import type { AddReport, Document, DocumentInfo, ExportRequest, JobEvent } from '../core-types';
import { fail } from '../failure';
import type { RunTask } from './core';
import type { CallOptions } from './rpc';

const PART_LENGTH = 4 << 20;
/** Far more than a header needs, so that a wrong file is refused before it is all in memory. */
const LONGEST_HEADER = 10_000;
/** A document has at most 32 MB of text, which JSON's escapes may double. */
const LONGEST_LINE = 100_000_000;

/** Sends `exported` events. */
export async function exportLibrary(
  run: RunTask,
  request: ExportRequest = {},
  { onEvent, signal }: CallOptions<JobEvent> = {},
): Promise<Blob> {
  const parts: Blob[] = [];
  await run('export_library', request, {
    signal,
    onEvent(event) {
      if (event.type === 'exported') parts.push(new Blob([event.text]));
      onEvent?.(event);
    },
  });
  return new Blob(parts, { type: 'application/jsonl' });
}

/** Sends `stored` events. Run `index_library` afterwards. */
export async function importLibrary(
  run: RunTask,
  file: ReadableStream<Uint8Array>,
  options?: CallOptions<JobEvent>,
): Promise<AddReport> {
  let report = NOTHING_ADDED;
  let header: string | undefined;
  let lines: string[] = [];
  let [offset, length] = [0, 0];
  const send = async (is_last: boolean): Promise<void> => {
    const part = { header: header ?? '', lines, offset, is_last };
    report = sumOf(report, await run('import_part', part, options));
    [offset, length, lines] = [offset + lines.length, 0, []];
  };
  for await (const line of linesOf(file)) {
    if (header === undefined) header = line.slice(0, LONGEST_HEADER);
    else if (line.trim()) lines.push(line);
    length += line.length;
    if (length >= PART_LENGTH) await send(false);
  }
  await send(true);
  return report;
}

export const NOTHING_ADDED: AddReport = {
  added: 0,
  replaced: 0,
  unchanged: 0,
  removed: [],
  refused: [],
};

export function sumOf(a: AddReport, b: AddReport): AddReport {
  return {
    added: a.added + b.added,
    replaced: a.replaced + b.replaced,
    unchanged: a.unchanged + b.unchanged,
    removed: [...a.removed, ...b.removed],
    refused: [...a.refused, ...b.refused],
  };
}

/** What the user says of the documents that she adds. */
export interface GivenFields {
  collection?: string;
  interview?: boolean;
  date?: string;
}

/** Whether it is a real `YYYY`, `YYYY-MM` or `YYYY-MM-DD`. */
export function isDocumentDate(date: string): boolean {
  // toJSON gives null for what is no date at all, and another day for 30 February.
  const parsed = new Date(date).toJSON() as string | null;
  return /^\d{4}(?:-\d\d){0,2}$/.test(date) && Boolean(parsed?.startsWith(date));
}

export function withFields(documents: Document[], said: GivenFields): Document[] {
  const { collection, interview, date } = said;
  return documents.map((document) => ({
    ...document,
    ...(collection && { collection }),
    ...(interview && { interview }),
    ...(date && { date, date_from: 'given' }),
  }));
}

/** Gives the ids that a name stands for: a document's own, or else those of a file's documents. */
export function idsByName(documents: DocumentInfo[]): Map<string, string[]> {
  const ids = new Map<string, string[]>();
  for (const { id, file } of documents) {
    if (file && !ids.has(file)) ids.set(file, []);
    if (file) ids.get(file)?.push(id);
  }
  for (const { id } of documents) ids.set(id, [id]);
  return ids;
}

async function* linesOf(file: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = file.getReader();
  const decoder = new TextDecoder();
  let unfinished = '';
  let isFirst = true;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = decoder.decode(read.value, { stream: true }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      isFirst &&= lines.length === 0;
      if (isFirst && unfinished.length > LONGEST_HEADER) break;
      yield* lines;
      if (unfinished.length > LONGEST_LINE)
        throw fail(
          'input',
          `A line of the export has over ${LONGEST_LINE} characters, which no document has.`,
          'Export the library again.',
        );
    }
    yield unfinished + decoder.decode();
  } finally {
    await reader.cancel();
  }
}
