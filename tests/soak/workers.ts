// Workers that the driver does not reach: those of the engine's document, and a restarted service worker.
import type { CDPSession } from 'playwright-core';

const PATIENCE_MS = 30_000;

interface Reply {
  error?: { message: string };
  result?: { exceptionDetails?: { exception?: { description?: string } } };
}

/** The ids of the browser's running workers of a kind. */
export async function workersOf(
  browser: CDPSession,
  type: 'worker' | 'service_worker',
): Promise<string[]> {
  const { targetInfos } = await browser.send('Target.getTargets', { filter: [{ type }] });
  const own = targetInfos.filter(({ url }) => !url || url.startsWith('chrome-extension:'));
  return own.map(({ targetId }) => targetId);
}

/** Sends one command of the DevTools protocol. It rejects if the worker ends first. */
export async function tell(
  browser: CDPSession,
  targetId: string,
  method: string,
  params: object = {},
): Promise<void> {
  const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: false });
  let settle: (reply: Reply) => void;
  const replied = new Promise<Reply>((resolve) => (settle = resolve));
  const onMessage = (event: { sessionId: string; message?: string }): void => {
    const reply = JSON.parse(event.message ?? '{"id":1,"error":{"message":"It ended."}}');
    if (event.sessionId === sessionId && reply.id === 1) settle(reply);
  };
  const timer = setTimeout(() => settle({ error: { message: 'No answer.' } }), PATIENCE_MS);
  browser.on('Target.receivedMessageFromTarget', onMessage);
  browser.on('Target.detachedFromTarget', onMessage);
  try {
    const message = JSON.stringify({ id: 1, method, params });
    await browser.send('Target.sendMessageToTarget', { sessionId, message });
    const { error, result } = await replied;
    const fault = error?.message ?? result?.exceptionDetails?.exception?.description;
    if (fault) throw new Error(`${method} failed in a worker: ${fault}`);
  } finally {
    clearTimeout(timer);
    browser.off('Target.receivedMessageFromTarget', onMessage);
    browser.off('Target.detachedFromTarget', onMessage);
    await browser.send('Target.detachFromTarget', { sessionId }).catch(() => undefined);
  }
}
