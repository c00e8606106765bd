import { BrowserStore } from '../storage/browser-store';
import { fetchOwnFile, spawnWebWorker } from './browser';
import { browserWeb } from './links';
import { serveWorker } from './worker';

const holdingLock = new Promise<void>((held) => {
  // Pages served over plain http have no locks.
  if (!navigator.locks) return held();
  void navigator.locks.request(self.name, () => new Promise(() => held()));
});

// A panic inside a promise must end the worker as any other does.
addEventListener('unhandledrejection', (event) => reportError(event.reason));

serveWorker(
  {
    send: (message, transfer) => void holdingLock.then(() => postMessage(message, { transfer })),
    onMessage: (listener) => addEventListener('message', (event) => listener(event.data)),
    onClose: () => undefined,
    close: () => close(),
  },
  {
    cores: navigator.hardwareConcurrency,
    spawn: () => spawnWebWorker(location.href),
    web: browserWeb,
    loadOwnFile: async (address) =>
      new Uint8Array(
        await (await fetchOwnFile(new URL(address, location.href).href)).arrayBuffer(),
      ),
    openStore: (name) => new BrowserStore(name),
    modelOptions: (origin) => ({ origin, keep_downloads: false }),
  },
);
