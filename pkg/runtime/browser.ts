import { fail, type PlumblineError } from '../failure';
import { Core, type CoreOptions } from './core';
import type { Channel } from './rpc';

export interface BrowserFiles {
  /** The bundle of `browser-worker.ts`. */
  workerUrl: string;
  wasmUrl: string;
}

export function browserCore({ workerUrl, wasmUrl, ...options }: CoreOptions & BrowserFiles): Core {
  return new Core(
    () => spawnWebWorker(workerUrl),
    () => compile(wasmUrl),
    options,
  );
}

export async function fetchOwnFile(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw notLoaded(url, 'connect-src', response?.status);
  return response;
}

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetchOwnFile(url);
  try {
    // Streaming needs the right media type, which not every server gives.
    return response.headers.get('content-type') === 'application/wasm'
      ? await WebAssembly.compileStreaming(response)
      : await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    throw fail(
      'settings',
      `The browser would not compile ${url} (${String(error)}).`,
      "Check that the file is served as it is, and that the page's script-src allows 'wasm-unsafe-eval'.",
    );
  }
}

function notLoaded(url: string, directive: string, status?: number): PlumblineError {
  return fail(
    'network',
    `${url} could not be loaded${status ? ` (status ${status})` : ''}.`,
    `Check that it is served, with CORS if from another origin, and that the page's ${directive} allows it.`,
  );
}

const stubs = new Map<string, string>();

/** A worker's script must be of the page's origin, but may import from any. */
function sameOrigin(address: string): string {
  const { href, origin, protocol } = new URL(address, location.href);
  if (!/^https?:$/.test(protocol) || origin === location.origin) return href;
  const script = new Blob([`import ${JSON.stringify(href)};`], { type: 'text/javascript' });
  // Never revoked: the worker starts its helpers from the same address.
  const stub = stubs.get(href) ?? URL.createObjectURL(script);
  stubs.set(href, stub);
  return stub;
}

interface ScriptPolicy {
  createScriptURL(url: string): string;
}

let policy: ScriptPolicy | undefined;

/** For a page that requires Trusted Types. */
function trusted(url: string): string {
  const { trustedTypes } = globalThis as {
    trustedTypes?: { createPolicy(name: string, rules: ScriptPolicy): ScriptPolicy };
  };
  policy ??= trustedTypes?.createPolicy('plumbline', { createScriptURL: (given) => given });
  return policy?.createScriptURL(url) ?? url;
}

function startWorker(url: string, name: string): Worker {
  try {
    return new Worker(trusted(sameOrigin(url)), { type: 'module', name });
  } catch (error) {
    throw fail(
      'settings',
      `Plumbline's worker could not be started (${String(error)}).`,
      "Run it in a browser or on Node, and check the page's worker-src and trusted-types.",
    );
  }
}

export function spawnWebWorker(url: string): Channel {
  const name = `plumbline-${Math.random().toString(36).slice(2)}`;
  const worker = startWorker(url, name);
  return {
    send: (message, moved = []) => worker.postMessage(message, moved),
    onMessage: (listener) => worker.addEventListener('message', (event) => listener(event.data)),
    onClose(listener) {
      worker.addEventListener('error', (event) => {
        // Or the error would climb on, and end the worker that started this one.
        event.preventDefault();
        listener(event instanceof ErrorEvent ? undefined : notLoaded(url, 'worker-src'));
      });
      // A worker can end without any event. It holds a lock in its name for as long as it lives.
      const awaitRelease = (): void => void navigator.locks?.request(name, listener);
      worker.addEventListener('message', awaitRelease, { once: true });
    },
    close: () => worker.terminate(),
  };
}
