import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { fail } from '../failure';

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'may not be read by you',
};

/** The bytes of a file, or of standard input for "-". */
export async function readInput(path: string): Promise<Uint8Array> {
  try {
    return await (path === '-' ? buffer(process.stdin) : readFile(path));
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw fail(
      'input',
      `${path} ${CAUSES[code] ?? `cannot be read (${message})`}.`,
      'Check the path.',
    );
  }
}
