import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fail } from '../failure';

/** Reads ranges of the model files that the user keeps as `<owner>/<repository>/<file>`. */
export function folderReader(
  folder: string,
): (path: string, start: number, end: number) => Promise<Uint8Array> {
  return async (path, start, end) => {
    const file = join(folder, path);
    try {
      return await buffer(createReadStream(file, { start, end: end - 1, highWaterMark: 1 << 20 }));
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw code === 'ENOENT' || code === 'ENOTDIR'
        ? fail(
            'model',
            `The model file ${file} is missing.`,
            'Copy it there from the Hugging Face hub, or name another folder.',
          )
        : fail(
            'model',
            `The model file ${file} cannot be read (${code ?? String(error)}).`,
            'Check that it is a file and that you may read it.',
          );
    }
  };
}
