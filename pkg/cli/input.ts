import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { fail, type PlumblineError } from '../failure';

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
    throw unreadable(path, error);
  }
}

export function unreadable(path: string, error: unknown): PlumblineError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  const cause = CAUSES[code] ?? `cannot be read (${message})`;
  return fail('input', `${path} ${cause}.`, 'Check the path.');
}
