import type { JobEvent, ModelProgress, Settings, Tasks } from '../core-types';
import type { ReadResult } from '../files/read';
import { answerWorker, type HostCall } from './host-calls';
import type { RedirectTarget } from './links';
import { type FileToRead, type OnPage, Readers } from './readers';
import type { RecognitionFiles } from './recognition-files';
import type { Relay, RelayedRequest } from './relay';
import type { CallOptions, Channel, Handler } from './rpc';
import { Supervisor } from './supervisor';

/** Where things are kept: folders on Node, and IndexedDB databases in a browser. */
export interface Places {
  models: string;
  /** Recent results. By default, beside the models. */
  cache?: string;
  /** History, pseudonyms and the count of paid calls. By default, beside the models. */
  records?: string;
  library?: string;
  /** A mirror of the model hub, or on Node a folder, to use in place of the hub. */
  modelsFrom?: string;
}

export interface CoreOptions extends Places {
  onModelProgress?: (progress: ModelProgress) => void;
  /**
   * A browser hides a redirect's target from `fetch`, so links that redirect are refused. An
   * extension sees the target through `webRequest`, and supplies it here.
   */
  redirectTarget?: RedirectTarget;
  /** Answers the engine's requests to `RELAY_ORIGIN`. */
  relay?: Relay;
  /** How many workers share each model. By default it follows the machine's cores. */
  workers?: number;
  /** Where they do not lie beside the worker's script. */
  recognitionFiles?: RecognitionFiles;
}

/** What the engine's worker sends outside any call. */
type Notice = ModelProgress | HostCall;

/** What each worker is told first. */
export interface Introduction {
  wasm: WebAssembly.Module;
  places: Places;
  workers?: number;
  recognitionFiles?: RecognitionFiles;
}

export type TaskName = keyof Tasks;

/** Runs a task of the table in `src/engine/tasks.rs`. Rejects with a `PlumblineError`. */
export type RunTask = <Name extends TaskName>(
  task: Name,
  input: Tasks[Name]['input'],
  options?: CallOptions<JobEvent>,
) => Promise<Tasks[Name]['output']>;

/** The wasm engine, in a worker. Get one from `./browser` or `./node`. */
export class Core {
  private readonly engine: Supervisor;
  private readonly readers: Readers;
  private settings?: Settings;

  constructor(
    spawn: () => Channel,
    compile: () => Promise<WebAssembly.Module>,
    { onModelProgress, redirectTarget, relay, workers, recognitionFiles, ...places }: CoreOptions,
  ) {
    let wasm: WebAssembly.Module | undefined;
    let onHostCall: ((call: HostCall) => void) | undefined;
    const answer: Handler = async (method, input, { signal }) =>
      method === 'relay'
        ? relay?.(input as RelayedRequest, signal)
        : redirectTarget?.(input as string);
    const onNotice = (notice: Notice): void =>
      'hostCall' in notice ? onHostCall?.(notice) : onModelProgress?.(notice);
    this.readers = new Readers(spawn, recognitionFiles);
    this.engine = new Supervisor({
      spawn,
      introduce: async (worker) => {
        onHostCall = answerWorker(worker, answer);
        wasm ??= await compile();
        await worker.call('introduce', {
          wasm,
          places,
          workers,
          recognitionFiles,
        } satisfies Introduction);
        if (this.settings) await worker.call('configure', this.settings);
      },
      onNotice: (notice) => onNotice(notice as Notice),
    });
  }

  readonly run: RunTask = async (task, input, options) => {
    const output = await this.engine.call(task, input, options as CallOptions<unknown>);
    // Kept for the worker that replaces this one.
    if (task === 'configure') this.settings = input as Settings;
    return output as Tasks[typeof task]['output'];
  };

  /** The documents in a file, read in a worker. `add_documents` stores them. */
  readFile(
    file: FileToRead,
    { signal, onPage }: { signal?: AbortSignal; onPage?: OnPage } = {},
  ): Promise<ReadResult> {
    return this.readers.read(file, signal, onPage);
  }

  /** Ends all workers. Running jobs are cancelled. */
  close(): void {
    this.engine.close();
    this.readers.close();
  }
}
