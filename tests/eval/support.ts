import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { clearProgress, showModelProgress, showProgress } from '../../pkg/cli/terminal';
import type { Document, Verdict } from '../../pkg/core-types';
import type { Core } from '../../pkg/runtime/core';
import { nodeCore } from '../../pkg/runtime/node';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';

export type Evaluation = (folders: Folders) => Promise<Figures>;

export interface ClaimRow {
  id: string;
  claim: string;
  label: Verdict;
  evidence_ids: string[];
  date?: string;
  speaker?: string | null;
}

/** For claims that have no date. It is fixed, so that an LLM is asked the same on every day. */
export const DAY = '2026-12-31';

export const sha256 = (text: string): Buffer => createHash('sha256').update(text).digest();

/** Half of every set is for fitting and development. Figures come from the other half. */
export function isHeldOut({ id }: { id: string }): boolean {
  return sha256(id).readUInt8() >= 128;
}

/** The same rows on every run, spread over the whole set. */
export function sample<Row extends { id: string }>(rows: Row[], count = Infinity): Row[] {
  const place = ({ id }: Row): number => sha256(id).readUInt32BE(4);
  return rows.toSorted((a, b) => place(a) - place(b)).slice(0, count);
}

/** Of AVeriTeC, only the development claims are measured. Its two sets share them, and their ids. */
export function claimsOf(folders: Folders, set: string): ClaimRow[] {
  const rows = readRows<ClaimRow>(folders, set, 'claims');
  return set === 'averitec-search' ? rows.filter(({ id }) => id.startsWith('dev-')) : rows;
}

/** For `averitec-search`, the evidence of those claims and as much again. */
export function corpusOf(folders: Folders, set: string): Document[] {
  const rows = readRows<Document>(folders, set, 'corpus');
  if (set !== 'averitec-search') return rows;
  const own = new Set(claimsOf(folders, set).flatMap(({ evidence_ids }) => evidence_ids));
  const others = rows.filter(({ id }) => !own.has(id));
  return [...rows.filter(({ id }) => own.has(id)), ...sample(others, own.size)];
}

/** Runs `work` on the library of a set's corpus, which is built once and kept in `<work>/<set>`. */
export async function withLibrary<T>(
  folders: Folders,
  set: string,
  work: (core: Core) => Promise<T>,
): Promise<T> {
  const rows = corpusOf(folders, set);
  const core = nodeCore({
    library: join(folders.work, set),
    onModelProgress: showModelProgress,
  });
  try {
    const { total, unindexed } = await core.run('list_documents', { limit: 0 });
    const isPartial = total < rows.length;
    if (isPartial)
      await core.run(
        'add_documents',
        rows.map(({ id, title, text, url }) => ({
          id,
          title,
          text,
          url: /^https?:/.test(url ?? '') ? url : undefined,
        })),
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
