// What the benchmark's page can be asked to do.
import { browserCore } from '../../../pkg/runtime/browser';
import type { Core } from '../../../pkg/runtime/core';
import { BrowserStore } from '../../../pkg/storage/browser-store';

const workers = new Map<string, Worker>();
let core: Core;

export const commands = {
  ask(name: string, method: string, input?: unknown): Promise<unknown> {
    const worker =
      workers.get(name) ?? new Worker(`/run/contestant.js?${name}`, { type: 'module' });
    workers.set(name, worker);
    worker.postMessage({ method, input });
    return new Promise((resolve, reject) => {
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data }) =>
        data.error ? reject(new Error(data.error)) : resolve(data.output);
    });
  },
  dismiss(name: string) {
    workers.get(name)?.terminate();
    workers.delete(name);
  },
  async copyLibrary(keys: string[]) {
    const store = new BrowserStore('library');
    for (const key of keys)
      await store.put(key, new Uint8Array(await (await fetch(`/library/${key}`)).arrayBuffer()));
  },
  openCore(modelsFrom: string) {
    core?.close();
    const files = { workerUrl: '/run/worker.js', wasmUrl: '/wasm/plumbline_bg.wasm' };
    core = browserCore({ ...files, models: 'models', library: 'library', modelsFrom });
  },
  async task(name: string, input: unknown) {
    const start = performance.now();
    const output: unknown = await core.run(name as never, input as never);
    return { output, milliseconds: performance.now() - start };
  },
  /** The JavaScript memory, without wasm's, of the workers whose address holds these words. */
  async megabytes(address: string) {
    const { breakdown } = await (
      performance as unknown as MeasuresMemory
    ).measureUserAgentSpecificMemory();
    const own = breakdown.filter(({ attribution }) =>
      attribution.some(({ url }) => url.includes(address)),
    );
    return own.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6;
  },
};

interface MeasuresMemory {
  measureUserAgentSpecificMemory(): Promise<{
    breakdown: { bytes: number; attribution: { url: string }[] }[];
  }>;
}

Object.assign(globalThis, { commands });
