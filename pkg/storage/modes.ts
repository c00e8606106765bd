// Who may read what is stored: the user alone, unless it is a published model.
import { chmodSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const OWNER_ONLY = 0o600;
const OTHERS = 0o077;

/** Several users may share one download. The keys are listed in `docs/reference/storage.md`. */
const MODEL_KEY = /\.(?:manifest|blob-\d+|part-\d+)$/;
/** What version 0.1 left readable by all. A store's folder may hold other people's files too. */
const EARLIER_KEY =
  /^(?:plumbline-library\.json|plumbline-\d+-\w+\.(?:text|vectors)|history\.(?:card|report)\.\w+|trace\.[\d-]{10}\.\w+|(?:result|exam)-[0-9a-f]{32,}|domains|pseudonyms\.json|paid-calls|last-sweep)$/;

export function modesFor(key: string): { file: number; folder: number } {
  return MODEL_KEY.test(key) ? { file: 0o666, folder: 0o777 } : { file: OWNER_ONLY, folder: 0o700 };
}

/** Takes other users' rights from the stored files. What cannot be changed is left. */
export function closeToOthers(folder: string): void {
  if (process.platform === 'win32') return;
  const close = (path: string): void => {
    const { mode } = statSync(path);
    if (mode & OTHERS) chmodSync(path, mode & ~OTHERS);
  };
  attempt(() => {
    const entries = readdirSync(folder, { withFileTypes: true });
    const own = entries.filter((entry) => entry.isFile() && EARLIER_KEY.test(entry.name));
    for (const { name } of own) attempt(() => close(join(folder, name)));
    if (own.length > 0 && own.length === entries.length) close(folder);
  });
}

function attempt(work: () => void): void {
  try {
    work();
  } catch {
    // The file is gone, or another user's, or on a disk that is read-only.
  }
}
