import type { JobEvent } from '../../../pkg/core-types';
import type { CallOptions } from '../../../pkg/runtime/rpc';
import type { LibraryCalls } from '../../shared/library';
import type { EngineHost } from '../engine-host';
import type { Shelf } from './shelf';

type Handlers = {
  [Name in Exclude<keyof LibraryCalls, 'watch_library'>]: (
    input: LibraryCalls[Name]['input'],
    context: { signal: AbortSignal } & (Name extends 'export_library'
      ? CallOptions<JobEvent>
      : unknown),
  ) => LibraryCalls[Name]['output'] | Promise<LibraryCalls[Name]['output']>;
};

export function libraryHandlers(host: EngineHost, shelf: Shelf): Handlers {
  return {
    resume_library: () => shelf.resume(),
    cancel_adding: () => shelf.cancel(),
    pause_indexing: () => shelf.indexer.pause(),
    add_again: ({ id, dateOrder }) => shelf.addAgain(id, dateOrder),
    remove_namesakes: (id) => shelf.removeNamesakes(id),
    dismiss_report: () => shelf.dismiss(),
    set_sample: (isWanted) => shelf.setSample(isWanted),
    move_documents: (request) => shelf.change((core) => core.run('move_documents', request)),
    date_documents: (request) => shelf.change((core) => core.run('date_documents', request)),
    mark_interviews: (request) => shelf.change((core) => core.run('mark_interviews', request)),
    remove_documents: (ids) => shelf.change((core) => core.run('remove_documents', ids)),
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
