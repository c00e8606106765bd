// Workers that the driver does not reach: those of the engine's document, and a restarted service worker.
import type { CDPSession } from 'playwright-core';

const PATIENCE_MS = 30_000;
const REPORT_WORKERS = { autoAttach: true, waitForDebuggerOnStart: false };

interface Reply {
  id?: number;
  error?: { message: string };
  result?: { exceptionDetails?: { exception?: { description?: string } } };
}

export interface Running {
  targetId: string;
  /** The document or worker that started it. */
  parentId?: string;
}

/** The browser's running workers of a kind. */
export async function workersOf(
  browser: CDPSession,
  type: 'worker' | 'service_worker',
): Promise<Running[]> {
  const { targetInfos } = await browser.send('Target.getTargets', { filter: [{ type }] });
  return targetInfos.filter(({ url }) => !url || url.startsWith('chrome-extension:'));
}

/** It rejects if the worker ends before it has answered. */
export async function evaluateIn(
  browser: CDPSession,
  worker: Running,
  expression: string,
): Promise<void> {
  const all = await workersOf(browser, 'worker');
  const ancestorsOf = ({ parentId }: Running): string[] => {
    const parent = all.find(({ targetId }) => targetId === parentId);
    return parentId ? [...(parent ? ancestorsOf(parent) : []), parentId] : [];
  };
  const sessions: string[] = [];
  const tell = async (targetId: string, method: string, params: object): Promise<void> => {
    const { sessionId } = await browser.send('Target.attachToTarget', { targetId, flatten: false });
    sessions.push(sessionId);
    await send(browser, sessionId, method, params);
  };
  try {
    // A worker hears the DevTools protocol only once its parent has been asked to report it.
    for (const id of ancestorsOf(worker)) await tell(id, 'Target.setAutoAttach', REPORT_WORKERS);
    await tell(worker.targetId, 'Runtime.evaluate', { expression });
  } finally {
    for (const sessionId of sessions.reverse())
      await browser.send('Target.detachFromTarget', { sessionId }).catch(() => undefined);
  }
}

async function send(
  browser: CDPSession,
  sessionId: string,
  method: string,
  params: object,
): Promise<void> {
  let settle: (reply: Reply) => void;
  const replied = new Promise<Reply>((resolve) => (settle = resolve));
  const onMessage = (event: { sessionId: string; message?: string }): void => {
    if (event.sessionId !== sessionId) return;
    const reply = JSON.parse(event.message ?? '{"id":1,"error":{"message":"It ended."}}') as Reply;
    if (reply.id === 1) settle(reply);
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
  }
}
