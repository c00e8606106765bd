import type { ModelRunnerOptions } from '#wasm';
import type { ByteStore } from '../storage/store';
import type { Web } from './links';
import type { LoadOwnFile } from './reader-worker';
import type { Channel } from './rpc';

/** What a worker needs of Node or of a browser. */
export interface Platform {
  cores: number;
  spawn: (heapMegabytes?: number) => Channel;
  web: Web;
  loadOwnFile: LoadOwnFile;
  openStore: (place: string) => ByteStore;
  modelOptions: (modelsFrom: string | undefined) => ModelRunnerOptions;
}
