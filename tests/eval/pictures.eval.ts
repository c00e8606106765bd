// How many of the words in pictures are read.
import { diffArrays } from 'diff';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spawnThread } from '../../pkg/runtime/node';
import { Readers } from '../../pkg/runtime/readers';
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';

/** Letters and digits count, with their case and accents. A word that a line's end breaks is one. */
const wordsOf = (text: string): string[] =>
  text.replace(/(?<=\p{L})-\n?(?=\p{L})/gu, '').match(/[\p{L}\p{N}]+/gu) ?? [];

export default async function pictures(folders: Folders): Promise<Figures> {
  const readers = new Readers(spawnThread);
  const figures: Figures = {};
  let [read, all] = [0, 0];
  try {
    const rows = readRows<{ file: string; text: string }>(folders, 'ocr-images', 'files');
    for (const { file, text } of rows) {
      const bytes = readFileSync(join(folders.data, 'ocr-images', file));
      const { documents } = await readers.read({ name: file, bytes });
      const wanted = wordsOf(text);
      const same = diffArrays(wanted, wordsOf(documents[0]?.text ?? ''))
        .filter(({ added, removed }) => !added && !removed)
        .reduce((sum, { count }) => sum + count, 0);
      figures[`Words read in order, ${file}`] = same / wanted.length;
      [read, all] = [read + same, all + wanted.length];
    }
  } finally {
    readers.close();
  }
  return { ...figures, Words: all, 'Words read in order': read / all };
}
