// Every worker runs this. What it becomes (engine, model worker or file reader) depends on what it is asked.
import { Engine, initSync } from '#wasm';
import type { Introduction } from './core';
import { callHost, HOST_ANSWER } from './host-calls';
import type { LinkRequest } from './links';
import { modelTeams } from './model-teams';
import { beModelWorker, type Membership, type ModelCall } from './model-worker';
import type { Platform } from './platform';
import { beReader } from './reader-worker';
import { type FileToRead, Readers } from './readers';
import type { RecognitionFiles } from './recognition-files';
import { relayFetch } from './relay';
import { type Channel, type Handler, notify, serve } from './rpc';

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
      const introduction = input as Membership;
      initSync({ module: introduction.wasm });
      const role = method === 'introduce' ? beEngine : beModelWorker;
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
  const callModel = modelTeams(introduction, platform, onNotice);
  const readers = new Readers(platform.spawn, introduction.recognitionFiles);
  const { host, receive } = callHost(onNotice);
  relayFetch(host);
  const askRedirect = (url: string): Promise<string | undefined> =>
    host.call('redirect_target', url).then(
      (target) => target as string | undefined,
      () => undefined,
    );
  const callHelper = (call: ModelCall | LinkCall): Promise<unknown> => {
    if (call.method === 'resolve_name') return platform.web.resolve(call.name);
    if (call.method === 'get_link') return platform.web.get(call, askRedirect);
    if (call.method === 'read_link') {
      const { name, bytes, url, content_type, signal } = call;
      return readers.read({ name, bytes, url, contentType: content_type ?? undefined }, signal);
    }
    return callModel(call);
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
