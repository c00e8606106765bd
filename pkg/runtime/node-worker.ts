import { readFile } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { parentPort } from 'node:worker_threads';
import { FileStore } from '../storage/file-store';
import { folderReader } from '../storage/model-folder';
import { spawnThread } from './node';
import { nodeWeb } from './node-web';
import { serveWorker } from './worker';

if (!parentPort) throw new Error('This file runs only as a worker.');
const parent = parentPort;

serveWorker(
  {
    send: (message, moved) => parent.postMessage(message, moved),
    onMessage: (listener) => parent.on('message', listener),
    onClose: (listener) => parent.on('close', listener),
    close: () => parent.close(),
  },
  {
    cores: availableParallelism(),
    spawn: spawnThread,
    web: nodeWeb,
    loadOwnFile: (address) => readFile(new URL(address, import.meta.url)),
    openStore: (folder) => new FileStore(folder),
    // Downloads are kept, so that a browser on this machine can be fed from them.
    modelOptions: (from) =>
      from === undefined || /^https?:\/\//i.test(from)
        ? { origin: from, keep_downloads: true }
        : { read_file: folderReader(from), keep_downloads: false },
  },
);
