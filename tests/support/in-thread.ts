// The shipped wasm on this thread, where a measurement can stand between the engine and its models.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type * as Wasm from '#wasm';
import type { Role } from '../../pkg/core-types';
import type { ModelCall as AnyModelCall } from '../../pkg/runtime/model-worker';
import type { RunTask } from '../../pkg/runtime/core';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder, resultsFolder } from '../../pkg/storage/folders';

const FOLDER = new URL('../../dist/wasm/', import.meta.url);
let compiled: WebAssembly.Module | undefined;
let instances = 0;

/** An instance with a memory of its own, as each worker has. */
export async function freshWasm(): Promise<{ wasm: typeof Wasm; memory: WebAssembly.Memory }> {
  compiled ??= new WebAssembly.Module(readFileSync(new URL('plumbline_bg.wasm', FOLDER)));
  const wasm = (await import(new URL(`plumbline.js?${++instances}`, FOLDER).href)) as typeof Wasm;
  return { wasm, memory: wasm.initSync({ module: compiled }).memory };
}

export type ModelCall = Extract<AnyModelCall, { role: Role }>;

/** The real models, which compute each output once. */
export async function rememberingModels(
  outputs = new Map<string, unknown>(),
  onNew: (key: string, output: unknown) => void = () => undefined,
): Promise<(call: ModelCall) => Promise<unknown>> {
  const { wasm } = await freshWasm();
  const store = new FileStore(modelsFolder());
  const models = new wasm.ModelRunner(store, { keep_downloads: true }, () => undefined);
  const remembered = async <Input>(
    context: string,
    inputs: Input[],
    compute: (inputs: Input[]) => Promise<unknown[]>,
  ) => {
    const keyOf = (input: Input) =>
      createHash('sha256')
        .update(JSON.stringify([context, input]))
        .digest()
        .toString('base64', 0, 15);
    const missing = inputs.filter((input) => !outputs.has(keyOf(input)));
    const computed = await compute(missing);
    for (const [index, key] of missing.map(keyOf).entries()) {
      outputs.set(key, computed[index]);
      onNew(key, computed[index]);
    }
    return inputs.map((input) => outputs.get(keyOf(input)));
  };
  return (call) => {
    const { role } = call;
    if (call.method === 'prepare') return models.prepare(role);
    if (call.method === 'embed')
      return remembered(role, call.texts, (texts) => models.embed(role, texts));
    if (call.method === 'judge')
      return remembered(role, call.pairs, (pairs) => models.judge(role, pairs));
    return remembered(`${role} ${call.query}`, call.passages, (passages) =>
      models.rank(role, call.query, passages),
    );
  };
}

export async function openEngine(
  library: string,
  callModel: (call: ModelCall) => Promise<unknown>,
  results = resultsFolder(),
): Promise<{ run: RunTask; megabytes: () => number }> {
  const [{ wasm, memory }, builder] = [await freshWasm(), await freshWasm()];
  const callHelper = async (call: ModelCall | { method: 'build_graph'; points: Uint8Array }) =>
    call.method === 'build_graph' ? builder.wasm.build_graph(call.points) : callModel(call);
  const engine = new wasm.Engine(
    new FileStore(modelsFolder()),
    new FileStore(results),
    new FileStore(`${results}-records`),
    new FileStore(library),
    callHelper,
  );
  return {
    run: (task, input) =>
      engine.run(task, JSON.stringify(input), () => undefined, new Promise(() => undefined)),
    megabytes: () => Math.round(memory.buffer.byteLength / 1e6),
  };
}
