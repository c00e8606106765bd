import { mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import { fail, PlumblineError } from '../failure';
import { behindFence } from './fence';
import { type ByteStore, sameBytes } from './store';
import { isUnfinished, removeAbandoned, unfinishedName } from './unfinished';

// A lock whose holder was killed goes stale after 5 s, well inside the time spent retrying.
const LOCKING = {
  realpath: false,
  stale: 5000,
  retries: { retries: 600, minTimeout: 10, maxTimeout: 100 },
  // The lock only makes writers take turns. The fence keeps them safe when it is lost.
  onCompromised: () => undefined,
};
const SWAP_ATTEMPTS = 10;

/** One file for each key, in a folder that is made on the first write. */
export class FileStore implements ByteStore {
  private swept?: Promise<void>;

  constructor(private readonly folder: string) {}

  async get(key: string): Promise<Uint8Array | undefined> {
    try {
      return await readFile(join(this.folder, key));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return undefined;
      throw this.failure(error);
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
    await mkdir(this.folder, { recursive: true });
    const release = await lock(join(this.folder, key), LOCKING);
    return work().finally(() => release().catch(() => undefined));
  }

  /** `use` gets the name of a file that holds the bytes, and that is gone afterwards. */
  private async withUnfinished<Result>(
    key: string,
    bytes: Uint8Array,
    use: (unfinished: string) => Promise<Result>,
  ): Promise<Result> {
    const unfinished = unfinishedName(key);
    try {
      await mkdir(this.folder, { recursive: true });
      await (this.swept ??= removeAbandoned(this.folder).catch(() => undefined));
      await writeDurably(join(this.folder, unfinished), bytes);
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

function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

async function writeDurably(path: string, bytes: Uint8Array): Promise<void> {
  const file = await open(path, 'wx');
  try {
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A rename survives a power cut only once its folder is synced. Windows cannot open folders. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}
