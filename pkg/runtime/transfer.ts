// Export and import of a library of any size. The file's format is in `src/engine/transfer.rs`.
import type { AddReport, ExportRequest, JobEvent } from '../core-types';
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

export const NOTHING_ADDED: AddReport = { added: 0, replaced: 0, unchanged: 0, refused: [] };

export function sumOf(a: AddReport, b: AddReport): AddReport {
  return {
    added: a.added + b.added,
    replaced: a.replaced + b.replaced,
    unchanged: a.unchanged + b.unchanged,
    refused: [...a.refused, ...b.refused],
  };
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
