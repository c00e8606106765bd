// A worker's side of `Readers`.
import { allowanceFor, unpacksTooFar } from './allowance';
import { meterBuffers } from './buffer-meter';
import type { FileToRead } from './readers';
import type { Handler } from './rpc';

/** Its one event is the failure for which the worker must be ended. */
export function beReader(): Handler {
  const startBudget = meterBuffers();
  return async (_method, input, { onEvent }) => {
    const { name, bytes, ...hints } = input as FileToRead;
    const allowance = allowanceFor(bytes.length);
    startBudget({
      bytes: allowance.bufferBytes,
      onExceeded: () => onEvent(unpacksTooFar(name, allowance).failure),
    });
    // The parsers are large, and no other worker needs them.
    const { readDocuments } = await import('../files/read');
    return readDocuments(name, bytes, hints);
  };
}
