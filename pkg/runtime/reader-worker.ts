// A worker's side of `Readers`.
import { allowanceFor, unpacksTooFar } from './allowance';
import { meterBuffers } from './buffer-meter';
import type { FileToRead, ReaderEvent } from './readers';
import type { RecognitionFiles } from './recognition-files';
import type { Handler } from './rpc';

/** Gives a file that ships with the worker. */
export type LoadOwnFile = (address: string) => Promise<Uint8Array<ArrayBuffer>>;

export function beReader(files: RecognitionFiles, loadOwnFile: LoadOwnFile): Handler {
  const startBudget = meterBuffers();
  return async (_method, input, { onEvent }) => {
    const { name, bytes, ...hints } = input as FileToRead;
    const tell: (event: ReaderEvent) => void = onEvent;
    const allowance = allowanceFor(bytes.length);
    startBudget({
      bytes: allowance.bufferBytes,
      onExceeded: () => tell({ fatal: unpacksTooFar(name, allowance).failure }),
    });
    // The parsers are large, and no other worker needs them.
    const { readDocuments } = await import('../files/read');
    return readDocuments(name, bytes, {
      ...hints,
      recognition: {
        load: (part) => loadOwnFile(files[part]),
        onPage: (done, total) => tell({ done, total }),
      },
    });
  };
}
