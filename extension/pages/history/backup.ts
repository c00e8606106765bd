import type { Failure, Restored } from '../../../pkg/core-types';
import { fail } from '../../../pkg/failure';
import { megabytes } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { saveBlob } from '../save-blob';

const PART_LENGTH = 1e6;
/** Well within what one of the extension's messages can carry. */
const LONGEST_LINE = 20e6;

export async function backUp(): Promise<{ entries: number; problems: Failure[] }> {
  const lines: Blob[] = [];
  const { entries, left_out } = await callEngine('back_up_history', null, {
    onEvent(event) {
      if (event.type === 'exported') lines.push(new Blob([event.text]));
    },
  });
  const nextStep = 'Keep your earlier backup, and restore it from there.';
  const problems = left_out.map(
    (id) => fail('storage', `The entry ${id} is damaged, and was left out.`, nextStep).failure,
  );
  const name = `plumbline-history-${new Date().toISOString().slice(0, 10)}.jsonl`;
  if (entries > 0) saveBlob(name, new Blob(lines, { type: 'application/jsonl' }));
  return { entries, problems };
}

/** `onProgress` is told the share that is done, from 0 to 1. */
export async function restore(
  files: File[],
  onProgress: (share: number) => void,
): Promise<Restored> {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const total: Restored = { added: 0, updated: 0, unchanged: 0, problems: [] };
  for (const file of files) {
    let first_line = 1;
    for await (const text of partsOf(file)) {
      const part = await callEngine('restore_history', { text, first_line });
      for (const key of ['added', 'updated', 'unchanged'] as const) total[key] += part[key];
      total.problems = total.problems.concat(part.problems);
      first_line += text.split('\n').length;
      done += new Blob([text]).size + 1;
      onProgress(Math.min(1, done / bytes));
    }
  }
  return total;
}

/** Whole lines, without the break that ends the last. */
async function* partsOf(file: File): AsyncGenerator<string> {
  let rest = '';
  const decoder = new TextDecoder();
  for (let start = 0; start < file.size; start += PART_LENGTH) {
    const bytes = await file.slice(start, start + PART_LENGTH).arrayBuffer();
    rest += decoder.decode(bytes, { stream: true });
    const end = rest.lastIndexOf('\n');
    if (end >= 0) yield rest.slice(0, end);
    rest = rest.slice(end + 1);
    if (rest.length > LONGEST_LINE) {
      const message = `${file.name} has a line of over ${megabytes(LONGEST_LINE)}.`;
      throw fail('input', message, 'Choose a file that “Back up” has saved.');
    }
  }
  yield rest + decoder.decode();
}
