import type { JobEvent, ModelProgress, Settings, Tasks } from '../core-types';
import type { CallOptions, Channel } from './rpc';
import { Supervisor } from './supervisor';

/** Where things are kept: folders on Node, and IndexedDB databases in a browser. */
export interface Places {
  models: string;
  library?: string;
  /** A mirror of the model hub, or on Node a folder, to use in place of the hub. */
  modelsFrom?: string;
}

export interface CoreOptions extends Places {
  onModelProgress?: (progress: ModelProgress) => void;
}

/** What each worker is told first. */
export interface Introduction {
  wasm: WebAssembly.Module;
  places: Places;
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
  private settings?: Settings;

  constructor(
    spawn: () => Channel,
    compile: () => Promise<WebAssembly.Module>,
    { onModelProgress, ...places }: CoreOptions,
  ) {
    let wasm: WebAssembly.Module | undefined;
    this.engine = new Supervisor({
      spawn,
      introduce: async (worker) => {
        wasm ??= await compile();
        await worker.call('introduce', { wasm, places } satisfies Introduction);
        if (this.settings) await worker.call('configure', this.settings);
      },
      onNotice: (notice) => onModelProgress?.(notice as ModelProgress),
    });
  }

  readonly run: RunTask = async (task, input, options) => {
    const output = await this.engine.call(task, input, options as CallOptions<unknown>);
    // Kept for the worker that replaces this one.
    if (task === 'configure') this.settings = input as Settings;
    return output as Tasks[typeof task]['output'];
  };

  /** Ends all workers. Running jobs are cancelled. */
  close(): void {
    this.engine.close();
  }
}
