import { fail } from '../../pkg/failure';
import { type CallOptions, Caller, type Channel } from '../../pkg/runtime/rpc';
import type { Calls, EventOf } from './protocol';

export function portChannel(port: chrome.runtime.Port): Channel {
  let isOpen = true;
  port.onDisconnect.addListener(() => {
    isOpen = false;
    // Reading it tells the browser that the error has been dealt with.
    void chrome.runtime.lastError;
  });
  return {
    send: (message) => isOpen && port.postMessage(message),
    onMessage: (listener) => port.onMessage.addListener(listener),
    onClose: (listener) => port.onDisconnect.addListener(() => listener()),
    close() {
      isOpen = false;
      port.disconnect();
    },
  };
}

/** Firefox's background page is the engine's document, and no port leads from a page to itself. */
export const route = { open: (): Channel => portChannel(chrome.runtime.connect()) };

/** Calls the engine's document directly, so that a stopped service worker interrupts nothing. */
export async function call<Name extends keyof Calls>(
  name: Name,
  input: Calls[Name]['input'],
  options?: CallOptions<EventOf<Name>>,
): Promise<Calls[Name]['output']> {
  if (!chrome.runtime.id) {
    throw fail('internal', 'Plumbline was updated or switched off.', 'Reload this page.');
  }
  const caller = new Caller(route.open());
  try {
    const output = await caller.call(name, input, options as CallOptions<unknown>);
    return output as Calls[Name]['output'];
  } finally {
    caller.close();
  }
}
