// The one way to write an output: whole or not at all, and only over an earlier one of its kind.
import { constants, createWriteStream, openAsBlob, type Stats } from 'node:fs';
import { access, chmod, realpath, rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fail, PlumblineError } from '../failure';
import { syncFolder } from '../storage/durable';
import { causeOf, codeOf } from '../storage/errors';
import { OWNER_ONLY } from '../storage/modes';
import { unfinishedName } from '../storage/unfinished';
import { wasRead } from './input';
import { OUTPUT_KINDS, type OutputKind } from './output-kinds';
import { clearProgress } from './terminal';

const BYTES_AT_EACH_END = 1 << 16;

interface Output {
  kind: OutputKind;
  content: Blob;
  /** Why an earlier file may be worth more than this one, such as "the library is empty". */
  shortfall?: string;
}

/** Writes to a file, or to standard output for none or "-". Says whether it was a file. */
export async function writeOutput(file: string | undefined, output: Output): Promise<boolean> {
  const bytes = output.content.stream() as unknown as AsyncIterable<Uint8Array>;
  clearProgress();
  if (file === undefined || file === '-') {
    await pipeline(bytes, process.stdout, { end: false });
    return false;
  }
  try {
    const earlier = await stat(file).catch((error: Error) =>
      codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error),
    );
    // A pipe or a terminal holds nothing that could be lost, and must not be renamed away.
    if (earlier?.isFIFO() || earlier?.isCharacterDevice()) {
      await pipeline(bytes, createWriteStream(file));
      return false;
    }
    if (earlier) await refuseToLose(file, earlier, output);
    const mode = OUTPUT_KINDS[output.kind].isPrivate ? OWNER_ONLY : earlier?.mode;
    await replace(earlier ? await realpath(file) : file, bytes, mode);
    return true;
  } catch (error) {
    if (error instanceof PlumblineError) throw error;
    const message = `${file} cannot be written: ${causeOf(error)}.`;
    throw fail('storage', message, 'Check the path and the disk. An earlier file is as it was.');
  }
}

async function refuseToLose(file: string, earlier: Stats, output: Output): Promise<void> {
  const refusal = (cause: string): PlumblineError =>
    fail('input', `${file} was left as it is, because ${cause}.`, 'Name another file.');
  if (!earlier.isFile()) throw refusal('it is not a file');
  if (wasRead(earlier)) throw refusal('it is an input of this command');
  await access(file, constants.W_OK);
  if (earlier.size === 0) return;
  const { name, sign } = OUTPUT_KINDS[output.kind];
  if (!sign.test(await endsOf(file))) throw refusal(`it is not ${name}`);
  if (output.shortfall) throw refusal(output.shortfall);
}

async function endsOf(file: string): Promise<string> {
  const blob = await openAsBlob(file);
  const rest = blob.slice(BYTES_AT_EACH_END);
  const ends = new Blob([blob.slice(0, BYTES_AT_EACH_END), rest.slice(-BYTES_AT_EACH_END)]);
  return Buffer.from(await ends.arrayBuffer()).toString();
}

async function replace(
  path: string,
  bytes: AsyncIterable<Uint8Array>,
  mode: number | undefined,
): Promise<void> {
  const unfinished = unfinishedName(path);
  try {
    await pipeline(bytes, createWriteStream(unfinished, { flags: 'wx', flush: true, mode }));
    if (mode !== undefined) await chmod(unfinished, mode).catch(() => undefined);
    await rename(unfinished, path);
    // The file is in place by now, and not every folder that takes files may be opened.
    await syncFolder(dirname(path)).catch(() => undefined);
  } finally {
    await rm(unfinished, { force: true }).catch(() => undefined);
  }
}
