import type { JobEvent } from '../../../pkg/core-types';
import type { CallOptions } from '../../../pkg/runtime/rpc';
import type { LibraryCalls } from '../../shared/library';
import type { EngineHost } from '../engine-host';
import type { LibraryChanges } from './changes';

type Handlers = {
  [Name in Exclude<keyof LibraryCalls, 'watch_library'>]: (
    input: LibraryCalls[Name]['input'],
    context: { signal: AbortSignal } & (Name extends 'export_library'
      ? CallOptions<JobEvent>
      : unknown),
  ) => LibraryCalls[Name]['output'] | Promise<LibraryCalls[Name]['output']>;
};

export function libraryHandlers(host: EngineHost, changes: LibraryChanges): Handlers {
  return {
    resume_library: () => changes.resume(),
    cancel_adding: () => changes.cancel(),
    pause_indexing: () => changes.indexer.pause(),
    add_again: ({ id, dateOrder }) => changes.addAgain(id, dateOrder),
    remove_namesakes: (id) => changes.removeNamesakes(id),
    dismiss_report: () => changes.dismiss(),
    set_sample: (isWanted) => changes.setSample(isWanted),
    move_documents: (request) => changes.change((core) => core.run('move_documents', request)),
    date_documents: (request) => changes.change((core) => core.run('date_documents', request)),
    mark_interviews: (request) => changes.change((core) => core.run('mark_interviews', request)),
    remove_documents: (ids) => changes.change((core) => core.run('remove_documents', ids)),
    list_documents: (request) => host.run('list_documents', request),
    export_library: (request, job) => host.run('export_library', request, job),
    async search_library(request, { signal }) {
      // A search never starts a download, nor waits for one.
      const { models } = await host.run('setup_info', null);
      const canEmbed = models.some(({ role, installed }) => role === 'embedder' && installed);
      const mode = canEmbed ? request.mode : 'keyword';
      return host.run('search_library', { ...request, mode, only_matches: true }, { signal });
    },
  };
}
