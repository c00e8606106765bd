// What waits to enter the library. Messages cannot carry files, and this outlasts a restart.
import { type IDBPDatabase, openDB } from 'idb';
import type { ZoteroSettings } from '../../pkg/core-types';
import { fail } from '../../pkg/failure';
import type { DateOrder } from '../../pkg/files/dates';

export type Addition = {
  name: string;
  collection?: string;
  interview?: boolean;
  /** When the user says that it was published. */
  date?: string;
  attempts?: number;
} & (
  | { kind: 'file'; file: Blob; url?: string; dateOrder?: DateOrder }
  | { kind: 'export'; file: Blob }
  | { kind: 'url' }
  | { kind: 'zotero'; settings: ZoteroSettings }
);

type Database = IDBPDatabase<{
  additions: { key: number; value: Addition };
  flags: { key: 'unindexed'; value: boolean };
}>;

async function use<T>(work: (database: Database) => Promise<T>): Promise<T> {
  let database: Database | undefined;
  try {
    database = await openDB('inbox', 1, {
      upgrade(created) {
        created.createObjectStore('additions', { autoIncrement: true });
        created.createObjectStore('flags');
      },
    });
    return await work(database);
  } catch (error) {
    throw fail(
      'storage',
      `The browser could not keep what is to be added (${String(error)}).`,
      'Check that the files still exist and that the disk has room, then add them again.',
    );
  } finally {
    database?.close();
  }
}

export const inbox = {
  put: (addition: Addition): Promise<void> =>
    use(async (database) => {
      const { store, done } = database.transaction('additions', 'readwrite', {
        durability: 'strict',
      });
      await Promise.all([store.add(addition), done]);
    }),

  /** The oldest addition. It stays until it is removed, and the attempt is counted. */
  begin: (): Promise<{ id: number; addition: Addition; waiting: number } | undefined> =>
    use(async (database) => {
      const { store, done } = database.transaction('additions', 'readwrite');
      const [first, count] = await Promise.all([store.openCursor(), store.count()]);
      if (!first) return undefined;
      const addition = { ...first.value, attempts: (first.value.attempts ?? 0) + 1 };
      await Promise.all([first.update(addition), done]);
      return { id: first.key, addition, waiting: count - 1 };
    }),

  remove: (id: number): Promise<void> => use((database) => database.delete('additions', id)),

  clear: (): Promise<void> => use((database) => database.clear('additions')),

  setUnindexed: (isSo: boolean): Promise<unknown> =>
    use((database) => database.put('flags', isSo, 'unindexed')),

  /** Answers without starting the engine. */
  hasWork: (): Promise<boolean> =>
    use(
      async (database) =>
        (await database.count('additions')) > 0 || !!(await database.get('flags', 'unindexed')),
    ),
};
