// What the benchmark's page can be asked to do.
import type { JudgeSize } from '../../../pkg/core-types';
import { browserCore, spawnWebWorker } from '../../../pkg/runtime/browser';
import type { Core } from '../../../pkg/runtime/core';
import { type ModelCall, modelWorker } from '../../../pkg/runtime/model-worker';
import type { Supervisor } from '../../../pkg/runtime/supervisor';
import { BrowserStore } from '../../../pkg/storage/browser-store';

const workers = new Map<string, Worker>();
const FILES = { workerUrl: '/run/worker.js', wasmUrl: '/wasm/plumbline_bg.wasm' };
/** By their number of workers. */
const cores = new Map<number, Core>();
let team: Supervisor;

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
  dismiss(...names: string[]) {
    for (const name of names) {
      workers.get(name)?.terminate();
      workers.delete(name);
    }
  },
  async openTeam(teamSize: number) {
    const wasm = await WebAssembly.compileStreaming(fetch(FILES.wasmUrl));
    const member = { wasm, places: { models: 'models' }, place: 0, teamSize };
    team = modelWorker(member, { spawn: () => spawnWebWorker(FILES.workerUrl) }, () => undefined);
  },
  async askTeam(call: ModelCall) {
    const start = performance.now();
    await team.call(call.method, call);
    return performance.now() - start;
  },
  closeTeam: () => team.close(),
  async copyLibrary(keys: string[]) {
    const store = new BrowserStore('library');
    for (const key of keys)
      await store.put(key, new Uint8Array(await (await fetch(`/library/${key}`)).arrayBuffer()));
  },
  async openCore(workers: number, modelsFrom: string, judge: JudgeSize) {
    const core = browserCore({
      ...FILES,
      models: 'models',
      library: 'library',
      modelsFrom,
      workers,
    });
    cores.set(workers, core);
    await core.run('configure', { use_library: true, use_judge: true, sources: [], judge });
  },
  closeCores() {
    cores.forEach((core) => core.close());
  },
  async task(workers: number, name: string, input: unknown) {
    const start = performance.now();
    const output: unknown = await cores.get(workers)!.run(name as never, input as never);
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
