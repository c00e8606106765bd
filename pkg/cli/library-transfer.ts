// The commands that bring documents into a library, and take them out.
import { createReadStream, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable } from 'node:stream';
import type { AddReport, Document, JobEvent } from '../core-types';
import { fail, toFailure } from '../failure';
import type { Core } from '../runtime/core';
import type { CallOptions } from '../runtime/rpc';
import { exportLibrary, importLibrary, NOTHING_ADDED, sumOf } from '../runtime/transfer';
import { readInput, unreadable } from './input';
import type { LibraryOptions } from './library';
import { writeOutput } from './output';
import { clearProgress, printable, printJson, reportFailure, showProgress } from './terminal';

type Job = Required<CallOptions<JobEvent>>;

/** One id for a file, by whatever path it is reached. */
export function idOfFile(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

export async function add(core: Core, names: string[], options: LibraryOptions): Promise<void> {
  const settings = { use_library: true, sources: [], use_judge: false };
  await core.run('configure', { ...settings, allowed_origins: options.allowOrigin });
  await fill(core, options, async function* (job) {
    for (const name of names) {
      const documents = await documentsOf(core, name, job, options).catch((error: unknown) => {
        job.signal.throwIfAborted();
        reportFailure(toFailure(error));
        return [];
      });
      for (const document of documents) {
        document.collection = options.collection ?? document.collection;
        document.interview = options.interview ?? document.interview;
      }
      const report = await core.run('add_documents', documents, job);
      clearProgress();
      if (report.refused.length < documents.length) console.error(`Stored ${printable(name)}`);
      yield report;
    }
  });
}

async function documentsOf(
  core: Core,
  name: string,
  job: Job,
  { dateOrder }: LibraryOptions,
): Promise<Document[]> {
  if (/^https?:\/\//i.test(name)) return [await core.run('read_url', name, job)];
  const file = { name: idOfFile(name), bytes: await readInput(name), dateOrder };
  const { documents, problems } = await core.readFile(file, job);
  problems.forEach(reportFailure);
  return documents;
}

export function importFrom(core: Core, file: string, options: LibraryOptions): Promise<void> {
  return fill(core, options, async function* (job) {
    const stream = Readable.toWeb(file === '-' ? process.stdin : createReadStream(file));
    yield await importLibrary(core.run, stream as ReadableStream<Uint8Array>, job).catch(
      (error: Error) => Promise.reject('code' in error ? unreadable(file, error) : error),
    );
  });
}

/** Stores, then indexes. Whatever ends it early, it says what went in. */
export async function fill(
  core: Core,
  { json }: LibraryOptions,
  store: (job: Job) => AsyncGenerator<AddReport>,
): Promise<void> {
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  const job = { signal: stop.signal, onEvent: showEvent };
  let total = NOTHING_ADDED;
  process.once('SIGINT', interrupt);
  try {
    for await (const report of store(job)) {
      report.refused.forEach(reportFailure);
      total = sumOf(total, report);
    }
    await core.run('index_library', null, job);
  } catch (error) {
    const stopped = fail(
      'cancelled',
      'Stopped. What was stored is kept.',
      'Run it again to finish.',
    );
    reportFailure(toFailure(stop.signal.aborted ? stopped : error));
    if (total === NOTHING_ADDED) return;
  } finally {
    process.off('SIGINT', interrupt);
  }
  clearProgress();
  const { added, replaced, unchanged } = total;
  if (json) printJson(total);
  else console.log(`Documents: ${added} added, ${replaced} replaced, ${unchanged} unchanged.`);
}

function showEvent(event: JobEvent): void {
  if (event.type === 'indexing' && event.total > 0)
    showProgress('Indexing', event.done, event.total, ' passages');
  if (event.type === 'stored' && event.done < event.total)
    showProgress('Storing', event.done, event.total, ' documents');
}

export async function exportTo(
  core: Core,
  file: string | undefined,
  { collection, json }: LibraryOptions,
): Promise<void> {
  let exported = 0;
  const onEvent = (event: JobEvent): void => {
    if (event.type !== 'exported') return;
    exported = event.done;
    if (event.done < event.total) showProgress('Exporting', event.done, event.total, ' documents');
  };
  const blob = await exportLibrary(core.run, { collection }, { onEvent });
  if (!(await writeOutput(file, blob))) return;
  if (json) printJson({ exported });
  else console.log(`Documents: ${exported} exported.`);
}
