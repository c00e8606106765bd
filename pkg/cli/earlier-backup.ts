// A new backup takes the place of an earlier one only if nothing is lost that exists nowhere else.
import { statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fail } from '../failure';
import { decodeText } from '../files/decode';
import { parseRow } from '../files/json-lines';
import { recordsFolder } from '../storage/folders';
import { counted } from '../views/format';
import { reportFailure } from './terminal';

export function idOfLine(line: string): string | undefined {
  const read = parseRow(line);
  const { id, report } = ('row' in read ? read.row : {}) as { id?: unknown; report?: unknown };
  return report && typeof id === 'string' ? id : undefined;
}

/** By their ids. A file that is no backup has none. */
async function linesOf(file: string | undefined): Promise<Map<string, string>> {
  const isFile = file && file !== '-' && statSync(file, { throwIfNoEntry: false })?.isFile();
  // Not through `readInput`, since no output may replace what that has read.
  const text = isFile
    ? await readFile(file)
        .then((bytes) => decodeText(file, bytes))
        .catch(() => '')
    : '';
  const lines = new Map<string, string>();
  for (const line of text.split('\n')) {
    const id = idOfLine(line);
    if (id) lines.set(id, `${line.trim()}\n`);
  }
  return lines;
}

/**
 * The lines that `file` has for the entries which are damaged now. Each damaged entry is reported.
 * It refuses a file that shares no entry with this history.
 */
export async function linesToKeep(
  file: string | undefined,
  sound: string[],
  damaged: string[],
): Promise<string[]> {
  const earlier = await linesOf(file);
  const ids = [...sound, ...damaged];
  if (earlier.size > 0 && !ids.some((id) => earlier.has(id)))
    throw fail(
      'input',
      `Nothing was written: ${file} holds ${counted(earlier.size, 'result')}, and this history ${ids.length > 0 ? 'has none of them' : 'is empty'}.`,
      'Check that PLUMBLINE_RECORDS names the right folder, or back up to another file.',
    );
  for (const id of damaged) {
    const [outcome, nextStep] = earlier.has(id)
      ? [`so the backup keeps the copy that ${file} had`, 'Restore that backup to mend it.']
      : ['and was left out', 'Restore it from an earlier backup, or remove it.'];
    const files = ['card', 'report'].map((part) => join(recordsFolder(), `history.${part}.${id}`));
    const message = `The entry ${id} is damaged, ${outcome}. Its files are ${files.join(' and ')}.`;
    reportFailure(fail('storage', message, nextStep).failure);
  }
  return damaged.flatMap((id) => earlier.get(id) ?? []);
}
