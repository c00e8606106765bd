import type { AddReport, Failure, JobEvent } from '../../../pkg/core-types';
import { fail } from '../../../pkg/failure';
import { type ReadResult, refuseOversized } from '../../../pkg/files/content';
import type { Core } from '../../../pkg/runtime/core';
import type { OnPage } from '../../../pkg/runtime/readers';
import type { CallOptions } from '../../../pkg/runtime/rpc';
import { importLibrary, withFields } from '../../../pkg/runtime/transfer';
import type { Addition } from '../../shared/inbox';

type Job = CallOptions<JobEvent> & { onPage: OnPage };

const EXPORT_START = '{"format":"plumbline-library-export"';
const MOST_ATTEMPTS = 3;

/** Reads and stores one addition. `refused` has all that was left out. */
export async function add(
  core: Core,
  addition: Addition,
  job: Job,
): Promise<AddReport & { namesakes?: string[] }> {
  // Or a file that brings the engine down would do so at every start.
  if ((addition.attempts ?? 0) > MOST_ATTEMPTS) {
    const message = `Adding ${addition.name} broke off ${MOST_ATTEMPTS} times.`;
    throw fail('input', message, 'If it is very large, split it into smaller files.');
  }
  if ('file' in addition) {
    const start = await addition.file.slice(0, EXPORT_START.length).text();
    if (addition.kind === 'export' || start === EXPORT_START) {
      if (addition.interview) {
        const message = `${addition.name} is an export, whose documents keep their own marks.`;
        throw fail(
          'input',
          message,
          'Untick “Interviews”, add it again, and mark them afterwards.',
        );
      }
      if (addition.date) {
        const message = `${addition.name} is an export, whose documents keep their own dates.`;
        throw fail('input', message, 'Empty “Published”, add it again, and date them afterwards.');
      }
      return importLibrary(core.run, addition.file.stream(), job);
    }
  }
  const { documents: found, problems } = await read(core, addition, job);
  const documents = withFields(found, addition);
  const is_location = addition.kind === 'file' && addition.url !== undefined;
  const { stored, namesakes } =
    addition.kind === 'file'
      ? await core.run('add_file', { name: addition.name, is_location, documents }, job)
      : { stored: await core.run('add_documents', documents, job), namesakes: [] };
  return { ...stored, namesakes, refused: [...problems, ...stored.refused] };
}

async function read(core: Core, addition: Addition, job: Job): Promise<ReadResult> {
  const { name } = addition;
  const problems: Failure[] = [];
  if (addition.kind === 'url') {
    return { documents: [await core.run('read_url', name, job)], problems };
  }
  if (addition.kind === 'zotero') {
    const onEvent = (event: JobEvent): void =>
      event.type === 'notice' ? void problems.push(event.failure) : job.onEvent?.(event);
    const documents = await core.run('read_zotero', addition.settings, { ...job, onEvent });
    return { documents, problems };
  }
  refuseOversized(name, addition.file.size);
  const bytes = new Uint8Array(await addition.file.arrayBuffer());
  const { url, dateOrder } = addition.kind === 'file' ? addition : {};
  return core.readFile({ name, bytes, url, dateOrder, contentType: addition.file.type }, job);
}
