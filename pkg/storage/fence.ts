// A lock can be held twice: by two who both found it stale, or by one who slept and one who took over.
//
// So a writer announces its unfinished file, deletes those that others have announced, and only then
// reads. Of two writers, one sees the other. Either it deletes the rival's file, whose rename then
// fails, or that rename is done, and it reads what the rival wrote.
import { mkdir, readdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isUnfinished } from './unfinished';

/** Runs `work` once no writer of `key` that began earlier can still finish. */
export async function behindFence<Result>(
  folder: string,
  key: string,
  unfinished: string,
  work: () => Promise<Result>,
): Promise<Result> {
  // A folder of its own, so that a store of many keys need not be listed for each write.
  const writers = join(folder, `${key}.writers`);
  try {
    await mkdir(writers, { recursive: true });
    await writeFile(join(writers, unfinished), '');
    for (const rival of await readdir(writers)) {
      if (rival === unfinished || !isUnfinished(rival)) continue;
      await rm(join(folder, rival), { force: true });
      await rm(join(writers, rival), { force: true });
    }
    return await work();
  } finally {
    await rm(join(writers, unfinished), { force: true });
    // It stays if another writer has come.
    await rmdir(writers).catch(() => undefined);
  }
}
