import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import { modelsFolder, recordsFolder, resultsFolder } from '../storage/folders';
import { Core, type CoreOptions } from './core';
import { type Channel, OutOfMemory } from './rpc';

// This file runs both from its source and from a bundle, and each lies two folders deep.
const WORKER = new URL('../../dist/node/worker.js', import.meta.url);
const WASM = new URL('../../dist/wasm/plumbline_bg.wasm', import.meta.url);

export function nodeCore(options: Partial<CoreOptions> = {}): Core {
  return new Core(spawnThread, async () => WebAssembly.compile(await readFile(WASM)), {
    ...options,
    models: options.models ?? modelsFolder(),
    cache: options.cache ?? resultsFolder(),
    records: options.records ?? recordsFolder(),
  });
}

export function spawnThread(heapMegabytes?: number): Channel {
  // The parent's flags may name loaders or modes that a worker refuses.
  const worker = new Worker(WORKER, {
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: heapMegabytes },
  });
  return {
    send: (message, moved) => worker.postMessage(message, moved),
    onMessage: (listener) => worker.on('message', listener),
    onClose: (listener) =>
      worker
        .on('error', (error: NodeJS.ErrnoException) =>
          listener(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new OutOfMemory() : error),
        )
        .on('exit', listener),
    processorMs() {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    },
    close: () => void worker.terminate(),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
  };
}
