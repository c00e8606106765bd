// The commands that bring documents into a library, and take them out.
import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import type { AddReport, JobEvent } from '../core-types';
import { fail, toFailure } from '../failure';
import type { DateOrder } from '../files/read';
import type { Core } from '../runtime/core';
import type { CallOptions } from '../runtime/rpc';
import {
  exportLibrary,
  importLibrary,
  NOTHING_ADDED,
  withFields,
  sumOf,
} from '../runtime/transfer';
import { filesAt, idOfFile, kindOf } from './files';
import { readInput, unreadable } from './input';
import { interruptibly } from './interruption';
import type { PlaceOptions } from './options';
import { writeOutput } from './output';
import { usesOtherLanguages } from './languages';
import {
  clearProgress,
  printable,
  printJson,
  reportFailure,
  showLibraryProgress,
  showProgress,
  showScanProgress,
} from './terminal';

export interface LibraryOptions extends PlaceOptions {
  collection?: string;
  allowOrigin?: string[];
  date?: string;
  dateOrder?: DateOrder;
  interview?: boolean;
}

type Job = Required<CallOptions<JobEvent>>;

export async function add(core: Core, names: string[], options: LibraryOptions): Promise<void> {
  const settings = {
    use_library: true,
    sources: [],
    use_judge: false,
    other_languages: usesOtherLanguages(),
  };
  await core.run('configure', { ...settings, allowed_origins: options.allowOrigin });
  await fill(core, options, async function* (job) {
    const leaveOut = (error: unknown): undefined => {
      job.signal.throwIfAborted();
      reportFailure(toFailure(error));
    };
    for (const given of names) {
      for (const name of (await filesAt(given, options.library).catch(leaveOut)) ?? []) {
        const adding = /^https?:\/\//i.test(name) ? addPage : addFile;
        const report = await adding(core, name, options, job, leaveOut);
        if (!report) continue;
        clearProgress();
        const { added, replaced, unchanged, removed } = report;
        if (added + replaced + unchanged > 0) console.error(`Stored ${printable(name)}`);
        for (const { id, title } of removed)
          console.error(printable(`Removed ${id}, which the file no longer has: ${title}`));
        yield report;
      }
    }
  });
}

/** What cannot be read goes to `leaveOut`. What cannot be stored ends the command. */
type Adding = (
  core: Core,
  name: string,
  options: LibraryOptions,
  job: Job,
  leaveOut: (error: unknown) => undefined,
) => Promise<AddReport | undefined>;

const addPage: Adding = async (core, url, options, job, leaveOut) => {
  const page = await core.run('read_url', url, job).catch(leaveOut);
  return page && core.run('add_documents', withFields([page], options), job);
};

const addFile: Adding = async (core, path, options, job, leaveOut) => {
  const name = idOfFile(path);
  const read = await readInput(path)
    .then((bytes) =>
      core.readFile(
        { name, bytes, dateOrder: options.dateOrder },
        { ...job, onPage: showScanProgress },
      ),
    )
    .catch(leaveOut);
  if (!read) return undefined;
  read.problems.forEach(reportFailure);
  // A pipe has one name whatever comes through it.
  const is_location = path !== '-' && kindOf(path) === 'file';
  const documents = withFields(read.documents, options);
  const { stored, namesakes } = await core.run('add_file', { name, is_location, documents }, job);
  if (namesakes.length > 0)
    console.error(printable(`${path} differs from the stored file of that name. Both are kept.`));
  return stored;
};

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
  let total = NOTHING_ADDED;
  const isDone = await interruptibly(async (signal) => {
    const job = { signal, onEvent: showLibraryProgress };
    try {
      for await (const report of store(job)) {
        report.refused.forEach(reportFailure);
        total = sumOf(total, report);
      }
      await core.run('index_library', null, job);
      return true;
    } catch (error) {
      const stopped = fail(
        'cancelled',
        'Stopped. What was stored is kept.',
        'Run it again to finish.',
      );
      reportFailure(toFailure(signal.aborted ? stopped : error));
      return false;
    }
  });
  if (!isDone && total === NOTHING_ADDED) return;
  clearProgress();
  if (json) return printJson(total);
  const { added, replaced, unchanged, removed } = total;
  const gone = removed.length > 0 ? `, ${removed.length} removed` : '';
  console.log(`Documents: ${added} added, ${replaced} replaced, ${unchanged} unchanged${gone}.`);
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
  const content = await exportLibrary(core.run, { collection }, { onEvent });
  const shortfall = exported === 0 ? 'the library is empty' : undefined;
  if (!(await writeOutput(file, { kind: 'library', content, shortfall }))) return;
  if (json) printJson({ exported });
  else console.log(`Documents: ${exported} exported.`);
}
