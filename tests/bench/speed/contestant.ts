// One worker for each contestant, so that each has one thread and a memory of its own.
import { build_graph, Engine, initSync, ModelRunner } from '#wasm';
import { create, insertMultiple, search } from '@orama/orama';
import * as ort from 'onnxruntime-web/wasm';
import type { Document, Role } from '../../../pkg/core-types';
import { BrowserStore } from '../../../pkg/storage/browser-store';
import type { ModelCall } from '../../support/in-thread';

const DIMENSIONS = 384;
const STATEMENT = 'The bridge is old.';
const PROSE = 'The old bridge over the river was closed for a year after the flood .'.split(' ');

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

function callOn(role: Role, text: string): ModelCall {
  if (role === 'embedder') return { method: 'embed', role, texts: [text] };
  if (role === 'ranker') return { method: 'rank', role, query: text, passages: [STATEMENT] };
  return { method: 'judge', role, pairs: [{ evidence: text, statement: STATEMENT }] };
}

const bytesAt = async (url: string) => (await fetch(url)).arrayBuffer();
let memory: WebAssembly.Memory | undefined;
const startWasm = async () =>
  ({ memory } = initSync({ module: await bytesAt('/wasm/plumbline_bg.wasm') }));

async function corpus() {
  const { documents } = await (await fetch('/run/corpus.json')).json();
  const all = new Float32Array(await bytesAt('/run/vectors.f32'));
  const vector = (place: number) => [...all.subarray(place * DIMENSIONS, (place + 1) * DIMENSIONS)];
  return { documents: documents as Document[], vector };
}

let models: ModelRunner;
let engine: Engine;
let queryVector: number[] = [];
let session: ort.InferenceSession;
const runTask = (task: string, input: unknown) =>
  engine.run(task, JSON.stringify(input), () => undefined, new Promise(() => undefined));
const newOrama = () =>
  create({
    schema: { title: 'string', text: 'string', vector: `vector[${DIMENSIONS}]` } as const,
    components: { tokenizer: { stopWords: STOP_WORDS } },
  });
// Ours drops such words too. Without them nearly every passage would match each of Orama's queries.
const STOP_WORDS =
  'a an and are as at be by for from has have in is it not of on or that the to was were with'.split(
    ' ',
  );
let orama: ReturnType<typeof newOrama>;

async function openLibrary(embed: (text: string) => number[]) {
  await startWasm();
  const store = (name: string) => new BrowserStore(`large-${name}`);
  const helper = async (call: ModelCall | { method: 'build_graph'; points: Uint8Array }) =>
    call.method === 'build_graph'
      ? build_graph(call.points)
      : 'texts' in call && call.texts.map(embed);
  engine = new Engine(store('models'), store('cache'), store('records'), store('library'), helper);
}

export const methods = {
  async loadOurs({ role, mirror }: { role: Role; mirror: string }) {
    await startWasm();
    const options = { origin: mirror, keep_downloads: false };
    models = new ModelRunner(new BrowserStore('models'), options, () => undefined);
    await models.prepare(role);
  },
  /** A call that the model reads as exactly so many tokens, and their ids. */
  async input({ role, tokens }: { role: Role; tokens: number }) {
    for (let text = '', word = 0; ; text += ` ${PROSE[word++ % PROSE.length]}`) {
      const ids = await models.token_ids(role, text, role === 'embedder' ? undefined : STATEMENT);
      if (ids.length >= tokens) return { call: callOn(role, text), ids };
    }
  },
  runOurs: (call: ModelCall) =>
    timed(() => {
      if (call.method === 'embed') return models.embed(call.role, call.texts);
      if (call.method === 'rank') return models.rank(call.role, call.query, call.passages);
      return 'pairs' in call && models.judge(call.role, call.pairs);
    }),
  async loadOnnx({ file, threads }: { file: string; threads: number }) {
    const runtime = '/ort/ort-wasm-simd-threaded';
    Object.assign(ort.env.wasm, {
      numThreads: threads,
      wasmPaths: { wasm: `${runtime}.wasm`, mjs: `${runtime}.mjs` },
    });
    const externalData = [{ path: `${file}.data`, data: `/onnx/${file}.data` }];
    session = await ort.InferenceSession.create(`/onnx/${file}.onnx`, { externalData });
  },
  runOnnx(ids: number[]) {
    const input = new ort.Tensor('int64', BigInt64Array.from(ids, BigInt), [1, ids.length]);
    return timed(() => session.run({ ids: input }));
  },
  /** Billions of multiply-adds a second in a loop that touches no memory. */
  async peak({ steps, productsAStep }: { steps: number; productsAStep: number }) {
    const { instance } = await WebAssembly.instantiate(await bytesAt('/run/peak.wasm'));
    const spin = instance.exports.spin as (steps: number, seed: number) => number;
    // A running loop is never replaced by its optimised form, so short ones come first.
    for (let round = 0; round < 100; round++) spin(steps / 1000, 3);
    return (steps * productsAStep) / (await timed(() => spin(steps, 3))) / 1e6;
  },
  async fillLibrary() {
    const { documents, vector } = await corpus();
    await openLibrary((text) => vector(parseInt(text)));
    for (let first = 0; first < documents.length; first += 1000)
      await runTask('add_documents', documents.slice(first, first + 1000));
    await runTask('index_library', null);
  },
  openLibrary: () => openLibrary(() => queryVector),
  searchLibrary({ text, vector }: { text: string; vector: number[] }) {
    queryVector = vector;
    return timed(async () => {
      if ((await runTask('search_library', { text, limit: 10 })).length < 10)
        throw new Error('too few hits');
    });
  },
  wasmMegabytes: async () => (memory?.buffer.byteLength ?? 0) / 1e6,
  async fillOrama() {
    const { documents, vector } = await corpus();
    orama = newOrama();
    const rows = documents.map(({ title, text }, place) => ({
      title,
      text,
      vector: vector(place),
    }));
    await insertMultiple(orama, rows);
  },
  searchOrama: ({ text, vector }: { text: string; vector: number[] }) =>
    timed(async () => {
      const query = { term: text, vector: { value: vector, property: 'vector' }, limit: 10 };
      // Its default of 0.8 would find no vector at all, and 0 would have it sort nearly every one.
      await search(orama, { ...query, mode: 'hybrid', similarity: 0.3 });
    }),
};

onmessage = async ({ data: { method, input } }) => {
  try {
    postMessage({ output: await methods[method as keyof typeof methods](input as never) });
  } catch (error) {
    postMessage({ error: `${method}: ${(error as Error).message ?? String(error)}` });
  }
};
