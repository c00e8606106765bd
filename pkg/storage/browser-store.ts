import { type IDBPDatabase, openDB } from 'idb';
import { fail } from '../failure';
import { type ByteStore, sameBytes } from './store';

type Database = IDBPDatabase<{ bytes: { key: string; value: Uint8Array } }>;

const DURABLE = { durability: 'strict' } as const;

/** An IndexedDB database of its own. */
export class BrowserStore implements ByteStore {
  private database?: Promise<Database>;

  constructor(private readonly name: string) {}

  get(key: string): Promise<Uint8Array | undefined> {
    return this.use((database) => database.get('bytes', key));
  }

  put(key: string, bytes: Uint8Array): Promise<void> {
    return this.use(async (database) => {
      const { store, done } = database.transaction('bytes', 'readwrite', DURABLE);
      await Promise.all([store.put(bytes, key), done]);
    });
  }

  swap(key: string, expected: Uint8Array | undefined, bytes: Uint8Array): Promise<boolean> {
    return this.use(async (database) => {
      const { store, done } = database.transaction('bytes', 'readwrite', DURABLE);
      const unchanged = sameBytes(await store.get(key), expected);
      await Promise.all([unchanged && store.put(bytes, key), done]);
      return unchanged;
    });
  }

  remove(key: string): Promise<void> {
    return this.use((database) => database.delete('bytes', key));
  }

  keys(): Promise<string[]> {
    return this.use((database) => database.getAllKeys('bytes'));
  }

  pathOf(): undefined {
    return undefined;
  }

  private async use<T>(work: (database: Database) => Promise<T>): Promise<T> {
    try {
      this.database ??= openDB(this.name, 1, {
        upgrade: (database) => void database.createObjectStore('bytes'),
        terminated: () => (this.database = undefined),
      });
      return await work(await this.database);
    } catch (error) {
      if (error instanceof DOMException && error.name === 'QuotaExceededError') {
        throw fail(
          'storage',
          'The browser has no storage space left.',
          'Free some disk space and try again. What was saved before is safe.',
        );
      }
      this.database = undefined;
      throw fail(
        'storage',
        `The browser's storage cannot be used (${String(error)}).`,
        'Restart the browser and try again.',
      );
    }
  }
}
