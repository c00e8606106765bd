import { Core, type CoreOptions } from './core';
import type { Channel } from './rpc';

export interface BrowserFiles {
  /** The bundle of `browser-worker.ts`. */
  workerUrl: string;
  wasmUrl: string;
}

export function browserCore({ workerUrl, wasmUrl, ...options }: CoreOptions & BrowserFiles): Core {
  return new Core(
    () => spawnWebWorker(workerUrl),
    () => WebAssembly.compileStreaming(fetch(wasmUrl)),
    options,
  );
}

export function spawnWebWorker(url: string): Channel {
  const name = `plumbline-${Math.random().toString(36).slice(2)}`;
  const worker = new Worker(url, { type: 'module', name });
  return {
    send: (message) => worker.postMessage(message),
    onMessage: (listener) => worker.addEventListener('message', (event) => listener(event.data)),
    onClose(listener) {
      worker.addEventListener('error', (event) => {
        // Or the error would climb on, and end the worker that started this one.
        event.preventDefault();
        listener();
      });
      // A worker can end without any event. It holds a lock in its name for as long as it lives.
      const awaitRelease = (): void => void navigator.locks?.request(name, listener);
      worker.addEventListener('message', awaitRelease, { once: true });
    },
    close: () => worker.terminate(),
  };
}
