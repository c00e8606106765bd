// The shipped wasm on this thread, where a benchmark can supply vectors and see the memory.
import { readFileSync } from 'node:fs';
import type * as Wasm from '#wasm';
import type { RunTask } from '../../pkg/runtime/core';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';

const FOLDER = new URL('../../dist/wasm/', import.meta.url);
let compiled: WebAssembly.Module | undefined;
let instances = 0;

/** An instance with a memory of its own, as each worker has. */
export async function freshWasm(): Promise<{ wasm: typeof Wasm; memory: WebAssembly.Memory }> {
  compiled ??= new WebAssembly.Module(readFileSync(new URL('plumbline_bg.wasm', FOLDER)));
  const wasm = (await import(new URL(`plumbline.js?${++instances}`, FOLDER).href)) as typeof Wasm;
  return { wasm, memory: wasm.initSync({ module: compiled }).memory };
}

type HelperCall =
  { method: 'embed'; texts: string[] } | { method: 'build_graph'; points: Uint8Array };

export async function openEngine(
  library: string,
  vectorOf: (text: string) => Float32Array,
): Promise<{ run: RunTask; megabytes: () => number }> {
  const [{ wasm, memory }, builder] = [await freshWasm(), await freshWasm()];
  const callHelper = (call: HelperCall): Promise<unknown> =>
    Promise.resolve(
      call.method === 'embed'
        ? call.texts.map((text) => Array.from(vectorOf(text)))
        : builder.wasm.build_graph(call.points),
    );
  const engine = new wasm.Engine(new FileStore(modelsFolder()), new FileStore(library), callHelper);
  return {
    run: (task, input) =>
      engine.run(task, JSON.stringify(input), () => undefined, new Promise(() => undefined)),
    megabytes: () => Math.round(memory.buffer.byteLength / 1e6),
  };
}
