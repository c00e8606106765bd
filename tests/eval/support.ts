import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { clearProgress, showModelProgress, showProgress } from '../../pkg/cli/terminal';
import type { Document } from '../../pkg/core-types';
import type { Core } from '../../pkg/runtime/core';
import { nodeCore } from '../../pkg/runtime/node';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';

export type Evaluation = (folders: Folders) => Promise<Figures>;

/** Runs `work` on the library of a set's corpus, which is built once and kept in `<work>/<set>`. */
export async function withLibrary<T>(
  folders: Folders,
  set: string,
  work: (core: Core) => Promise<T>,
): Promise<T> {
  const rows = readRows<Document>(folders, set, 'corpus');
  const core = nodeCore({
    library: join(folders.work, set),
    embedders: Math.min(availableParallelism(), 4),
    onModelProgress: showModelProgress,
  });
  try {
    const { total, unindexed } = await core.run('list_documents', { limit: 0 });
    const isPartial = total < rows.length;
    if (isPartial)
      await core.run(
        'add_documents',
        rows.map(({ id, title, text }) => ({ id, title, text })),
      );
    if (isPartial || unindexed > 0) {
      await core.run('index_library', null, {
        onEvent: (event) =>
          event.type === 'indexing' && showProgress(`Indexing ${set}`, event.done, event.total),
      });
    }
    return await work(core);
  } finally {
    core.close();
    clearProgress();
  }
}

/** Maps the rows one after another, and shows how far it is. */
export async function mapRows<Row, T>(
  label: string,
  rows: Row[],
  work: (row: Row) => Promise<T>,
): Promise<T[]> {
  const results: T[] = [];
  for (const row of rows) showProgress(label, results.push(await work(row)), rows.length);
  clearProgress();
  return results;
}
