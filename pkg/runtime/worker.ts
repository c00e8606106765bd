// Every worker runs this. What it becomes (engine, helper or file reader) depends on what it is asked.
import { build_graph, Engine, initSync, ModelRunner } from '#wasm';
import type { Pair, Role } from '../core-types';
import type { ByteStore } from '../storage/store';
import type { Introduction } from './core';
import { sharedEmbedding } from './embedding';
import { callHost, HOST_ANSWER } from './host-calls';
import { JudgeWorkers } from './judge-workers';
import type { LinkRequest, Web } from './links';
import { beReader, type LoadOwnFile } from './reader-worker';
import { type FileToRead, Readers } from './readers';
import type { RecognitionFiles } from './recognition-files';
import { relayFetch } from './relay';
import { type Channel, type Handler, notify, serve } from './rpc';
import { Supervisor } from './supervisor';

export interface Platform {
  spawn: (heapMegabytes?: number) => Channel;
  web: Web;
  loadOwnFile: LoadOwnFile;
  openStore: (place: string) => ByteStore;
  modelOptions: (modelsFrom: string | undefined) => ConstructorParameters<typeof ModelRunner>[1];
}

/** The engine's side of these is `src/wasm/helpers.rs`. */
type HelperCall =
  | { method: 'prepare'; role: Role }
  | { method: 'embed'; role: Role; texts: string[] }
  | { method: 'rank'; role: Role; query: string; passages: string[] }
  | { method: 'judge'; role: Role; pairs: Pair[] }
  | { method: 'tag'; texts: string[] }
  | { method: 'build_graph'; points: Uint8Array };

/** The engine's side of these is `src/wasm/links.rs`. */
type LinkCall =
  | { method: 'resolve_name'; name: string }
  | ({ method: 'get_link' } & LinkRequest)
  | ({ method: 'read_link'; content_type: string | null; signal: AbortSignal } & FileToRead);

export function serveWorker(parent: Channel, platform: Platform): void {
  let handle: Handler | undefined;
  serve(parent, async (method, input, call) => {
    try {
      if (handle) return await handle(method, input, call);
      if (method === 'introduce_reader')
        return void (handle = beReader(input as RecognitionFiles, platform.loadOwnFile));
      const introduction = input as Introduction;
      initSync({ module: introduction.wasm });
      const role = method === 'introduce' ? beEngine : beHelper;
      handle = role(introduction, platform, (notice) => notify(parent, notice));
    } catch (error) {
      // After a panic the wasm cannot be trusted. An uncaught error has the worker replaced.
      if (error instanceof WebAssembly.RuntimeError)
        queueMicrotask(() => {
          throw error;
        });
      throw error;
    }
  });
}

type OnNotice = (notice: unknown) => void;

function beEngine(introduction: Introduction, platform: Platform, onNotice: OnNotice): Handler {
  const helper = (): Supervisor =>
    new Supervisor({
      spawn: platform.spawn,
      introduce: async (worker) => void (await worker.call('introduce_helper', introduction)),
      onNotice,
    });
  const judges = new JudgeWorkers({ light: helper(), large: helper() });
  const [tagger, multilingual, multilingualJudge] = [helper(), helper(), helper()];
  const smallModels = helper();
  const embed = sharedEmbedding(
    smallModels,
    Array.from({ length: introduction.embedders - 1 }, helper),
  );
  const readers = new Readers(platform.spawn, introduction.recognitionFiles);
  const { host, receive } = callHost(onNotice);
  relayFetch(host);
  const askRedirect = (url: string): Promise<string | undefined> =>
    host.call('redirect_target', url).then(
      (target) => target as string | undefined,
      () => undefined,
    );
  const callHelper = (call: HelperCall | LinkCall): Promise<unknown> => {
    if (call.method === 'resolve_name') return platform.web.resolve(call.name);
    if (call.method === 'get_link') return platform.web.get(call, askRedirect);
    if (call.method === 'read_link') {
      const { name, bytes, url, content_type, signal } = call;
      return readers.read({ name, bytes, url, contentType: content_type ?? undefined }, signal);
    }
    if (call.method === 'tag') return tagger.call(call.method, call);
    if (call.method === 'build_graph') {
      const builder = helper();
      return builder.call(call.method, call).finally(() => builder.close());
    }
    if (call.role === 'multilingual_judge') return multilingualJudge.call(call.method, call);
    if (call.role.startsWith('multilingual_')) return multilingual.call(call.method, call);
    if (call.method === 'embed') return embed(call.texts);
    if (call.role === 'judge' || call.role === 'large_judge') {
      const size = call.role === 'judge' ? 'light' : 'large';
      return call.method === 'prepare' ? judges.prepare(size, call) : judges.call(size, call);
    }
    return smallModels.call(call.method, call);
  };
  const { models, cache, records, library } = introduction.places;
  const libraryStore = library === undefined ? undefined : platform.openStore(library);
  const engine = new Engine(
    platform.openStore(models),
    platform.openStore(cache ?? `${models}-cache`),
    platform.openStore(records ?? `${models}-records`),
    libraryStore,
    callHelper,
  );
  return async (task, input, { onEvent, signal }): Promise<unknown> => {
    if (task === HOST_ANSWER) return receive(input);
    const cancelled = new Promise((resolve) => signal.addEventListener('abort', resolve));
    return engine.run(task, JSON.stringify(input ?? null, wellFormed), onEvent, cancelled);
  };
}

/** Half a surrogate pair cannot enter Rust. Its replacement is as long, so offsets hold. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === 'string' ? value.replace(/\p{Surrogate}/gu, '\uFFFD') : value;
}

function beHelper({ places }: Introduction, platform: Platform, onNotice: OnNotice): Handler {
  const options = platform.modelOptions(places.modelsFrom);
  const models = new ModelRunner(platform.openStore(places.models), options, onNotice);
  return async (_method, input) => {
    const call = input as HelperCall;
    switch (call.method) {
      case 'prepare':
        return models.prepare(call.role);
      case 'embed':
        return models.embed(call.role, call.texts);
      case 'rank':
        return models.rank(call.role, call.query, call.passages);
      case 'judge':
        return models.judge(call.role, call.pairs);
      case 'tag':
        return models.tag(call.texts);
      case 'build_graph':
        return build_graph(call.points);
    }
  };
}
