// Calls that go against the stream: from the engine's worker to the thread that started it.
import { Caller, type Handler, serve } from './rpc';

export interface HostCall {
  hostCall: unknown;
}

/** The task under which the host's answers reach the worker. */
export const HOST_ANSWER = 'host_answer';

type Listener = (message: unknown) => void;

/** The worker's side. `receive` takes the input of each `HOST_ANSWER`. */
export function callHost(send: (notice: HostCall) => void): { host: Caller; receive: Listener } {
  let listener: Listener | undefined;
  const host = new Caller({
    send: (hostCall) => send({ hostCall }),
    onMessage: (given) => (listener = given),
    onClose: () => undefined,
    close: () => undefined,
  });
  return { host, receive: (answer) => listener?.(answer) };
}

/** The host's side. It returns the listener for that worker's `HostCall`s. */
export function answerWorker(worker: Caller, handler: Handler): (call: HostCall) => void {
  let listener: Listener | undefined;
  serve(
    {
      // A worker that has ended needs no answer.
      send: (answer) => void worker.call(HOST_ANSWER, answer).catch(() => undefined),
      onMessage: (given) => (listener = given),
      onClose: (closed) => worker.ended.addEventListener('abort', () => closed()),
      close: () => undefined,
    },
    handler,
  );
  return ({ hostCall }) => listener?.(hostCall);
}
