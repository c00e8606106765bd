import { mkdir, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { fail, PlumblineError } from '../failure';
import { syncFolder, writeDurably } from './durable';
import { causeOf, codeOf } from './errors';
import { behindFence } from './fence';
import { closeToOthers, modesFor } from './modes';
import { type ByteStore, sameBytes } from './store';
import { isUnfinished, removeAbandoned, unfinishedName } from './unfinished';

// A lock whose holder was killed goes stale after 5 s, well inside the time spent retrying.
const LOCKING = {
  realpath: false,
  stale: 5000,
  // The lock only makes writers take turns. The fence keeps them safe when it is lost.
  onCompromised: () => undefined,
};
const LOCK_ATTEMPTS = 600;
const SWAP_ATTEMPTS = 10;

/** One file for each key, in a folder that is made on the first write. */
export class FileStore implements ByteStore {
  private swept?: Promise<void>;

  constructor(private readonly folder: string) {
    closeToOthers(folder);
  }

  pathOf(key: string): string {
    return resolve(this.folder, key);
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    try {
      return await readFile(join(this.folder, key));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      if (codeOf(error) === 'ENOTDIR') throw this.failure(error);
      const message = `${this.pathOf(key)} cannot be read: ${causeOf(error)}.`;
      throw fail('storage', message, 'Check that it is a file, and that you may read it.');
    }
  }

  async put(key: string, bytes: Uint8Array): Promise<void> {
    await this.withUnfinished(key, bytes, (unfinished) => this.finish(unfinished, key)).catch(
      (error: unknown) => Promise.reject(this.failure(error)),
    );
  }

  async swap(key: string, expected: Uint8Array | undefined, bytes: Uint8Array): Promise<boolean> {
    const finishIfUnchanged = async (unfinished: string): Promise<boolean> => {
      if (!sameBytes(await this.get(key), expected)) return false;
      await this.finish(unfinished, key);
      return true;
    };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.locked(key, () =>
          this.withUnfinished(key, bytes, (unfinished) =>
            behindFence(this.folder, key, unfinished, () => finishIfUnchanged(unfinished)),
          ),
        );
      } catch (error) {
        // Another writer has fenced this one off.
        if (codeOf(error) !== 'ENOENT' || attempt === SWAP_ATTEMPTS) throw this.failure(error);
      }
    }
  }

  async remove(key: string): Promise<void> {
    await rm(join(this.folder, key), { force: true }).catch((error: unknown) =>
      Promise.reject(this.failure(error)),
    );
  }

  async keys(): Promise<string[]> {
    try {
      const entries = await readdir(this.folder, { withFileTypes: true });
      const names = entries.filter((entry) => entry.isFile()).map((entry) => entry.name);
      return names.filter((name) => !isUnfinished(name));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return [];
      throw this.failure(error);
    }
  }

  private async locked<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    await this.makeFolder(key);
    const release = await takeLock(join(this.folder, key));
    return work().finally(() => release().catch(() => undefined));
  }

  private async makeFolder(key: string): Promise<void> {
    await mkdir(this.folder, { recursive: true, mode: modesFor(key).folder });
  }

  /** `use` gets the name of a file that holds the bytes, and that is gone afterwards. */
  private async withUnfinished<Result>(
    key: string,
    bytes: Uint8Array,
    use: (unfinished: string) => Promise<Result>,
  ): Promise<Result> {
    const unfinished = unfinishedName(key);
    try {
      await this.makeFolder(key);
      await (this.swept ??= removeAbandoned(this.folder).catch(() => undefined));
      await writeDurably(join(this.folder, unfinished), bytes, modesFor(key).file);
      return await use(unfinished);
    } finally {
      await rm(join(this.folder, unfinished), { force: true }).catch(() => undefined);
    }
  }

  private async finish(unfinished: string, key: string): Promise<void> {
    await rename(join(this.folder, unfinished), join(this.folder, key));
    await syncFolder(this.folder);
  }

  private failure(error: unknown): PlumblineError {
    if (error instanceof PlumblineError) return error;
    switch (codeOf(error)) {
      case 'ENOSPC':
      case 'EDQUOT':
      case 'EFBIG':
        return fail(
          'storage',
          `The disk that holds ${this.folder} is full.`,
          'Free some space and run this again. What was saved before is safe.',
        );
      case 'ENOTDIR':
      case 'EEXIST':
        return fail('storage', `${this.folder} is not a folder.`, 'Name a folder instead.');
      case 'EACCES':
      case 'EPERM':
      case 'EROFS':
        return fail(
          'storage',
          `${this.folder} is read-only, or closed to you (${codeOf(error)}).`,
          'Check that you may read and write it.',
        );
      case 'ELOCKED':
        return fail(
          'storage',
          `Another process keeps ${this.folder} locked.`,
          'Let it finish, then run this again.',
        );
      default:
        return fail(
          'storage',
          `${this.folder} cannot be used (${codeOf(error) ?? String(error)}).`,
          'Check that you may read and write it.',
        );
    }
  }
}

/** Only a lock that another holds is waited for. Any other fault would last. */
async function takeLock(path: string): Promise<() => Promise<void>> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await lock(path, LOCKING);
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || attempt === LOCK_ATTEMPTS) throw error;
      await pause(Math.min(10 * attempt, 100));
    }
  }
}
