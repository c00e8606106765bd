// From the names on a command line to the files that they stand for.
import { realpathSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { fail } from '../failure';
import { unreadable } from './input';
import { reportFailure } from './terminal';

const MOST_FILES = 100_000;

/** One id for a file, by whatever path it is reached, and also once it has been deleted. */
export function idOfFile(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    const whole = resolve(path);
    return whole === dirname(whole) ? whole : join(idOfFile(dirname(whole)), basename(whole));
  }
}

export function kindOf(path: string): 'file' | 'folder' | 'other' {
  try {
    const stats = statSync(path);
    return stats.isFile() ? 'file' : stats.isDirectory() ? 'folder' : 'other';
  } catch {
    return 'other';
  }
}

/**
 * The files in a folder and below it, or else the name itself. Hidden files and the library's own
 * are passed over, and whatever else cannot be listed is reported.
 */
export async function filesAt(name: string, library?: string): Promise<string[]> {
  if (name === '-' || kindOf(name) !== 'folder') return [name];
  const files: string[] = [];
  const seen = new Set<string>();
  const own = library && idOfFile(library);
  const visit = async (path: string): Promise<void> => {
    const [id, kind] = [idOfFile(path), kindOf(path)];
    const isLibrarys = dirname(id) === own && basename(id).startsWith('plumbline-');
    if (seen.has(id) || isLibrarys) return;
    seen.add(id);
    if (kind === 'other')
      return reportFailure(fail('input', `${path} is not a file.`, 'It was left out.').failure);
    if (kind === 'file' && files.push(path) > MOST_FILES)
      throw fail('input', `${name} has over ${MOST_FILES} files.`, 'Name its folders one by one.');
    if (kind === 'file') return;
    const names = await readdir(path).catch((error: unknown) => {
      reportFailure(unreadable(path, error).failure);
      return [];
    });
    for (const entry of names.sort()) if (!entry.startsWith('.')) await visit(join(path, entry));
  };
  await visit(name);
  if (files.length === 0) throw fail('input', `${name} holds no file.`, 'Check the path.');
  return files;
}
