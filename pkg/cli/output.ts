import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { fail } from '../failure';
import { clearProgress } from './terminal';

/** Writes to a file, or to standard output for none or "-". Says whether it was a file. */
export async function writeOutput(file: string | undefined, content: Blob): Promise<boolean> {
  const bytes = content.stream() as unknown as AsyncIterable<Uint8Array>;
  clearProgress();
  if (file === undefined || file === '-') {
    await pipeline(bytes, process.stdout, { end: false });
    return false;
  }
  // An earlier file of that name stays whole until this one is.
  const unfinished = `${file}.${process.pid}.unfinished`;
  try {
    await pipeline(bytes, createWriteStream(unfinished, { flush: true }));
    await rename(unfinished, file);
    return true;
  } catch (error) {
    await rm(unfinished, { force: true }).catch(() => undefined);
    const { code } = error as NodeJS.ErrnoException;
    throw fail('storage', `${file} cannot be written (${code}).`, 'Check the path and the disk.');
  }
}
