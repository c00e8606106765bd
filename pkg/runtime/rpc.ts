// Calls between threads. Unlike a general library's, these stream events in order, can be
// cancelled, and fail when the other side dies.
import type { Failure } from '../core-types';
import { fail, PlumblineError, toFailure } from '../failure';

/** A worker or a port, seen from one side. */
export interface Channel {
  /** `moved` are buffers in it that the sender has no more use for, and so need no copy. */
  send(message: unknown, moved?: ArrayBuffer[]): void;
  onMessage(listener: (message: unknown) => void): void;
  /** The other side has gone. A `PlumblineError` says why. */
  onClose(listener: (cause?: unknown) => void): void;
  close(): void;
  /** Whether calls are under way. On Node, an idle worker must not keep the process alive. */
  setBusy?(isBusy: boolean): void;
  /** A clock that runs at least while the worker computes, where the host has one. */
  processorMs?: () => number;
}

/** A worker has filled the heap that it was given. */
export class OutOfMemory extends PlumblineError {
  constructor() {
    super(stopped().failure);
  }
}

export interface CallOptions<Event> {
  onEvent?: (event: Event) => void;
  signal?: AbortSignal;
}

export type Handler = (
  method: string,
  input: unknown,
  call: Required<CallOptions<unknown>>,
) => Promise<unknown>;

type Question = { id: number; method: string; input: unknown } | { id: number; cancel: true };
type Answer =
  | { id: number; event: unknown }
  | { id: number; output: unknown }
  | { id: number; failure: Failure }
  | { notice: unknown };

interface Pending {
  resolve(output: unknown): void;
  reject(error: PlumblineError): void;
  onEvent?: (event: unknown) => void;
}

export class Caller {
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private readonly life = new AbortController();
  private endedBy?: PlumblineError;

  constructor(
    private readonly channel: Channel,
    private readonly onNotice?: (notice: unknown) => void,
  ) {
    channel.onMessage((message) => this.receive(message as Answer));
    channel.onClose((cause) => this.close(cause instanceof PlumblineError ? cause : stopped()));
  }

  get ended(): AbortSignal {
    return this.life.signal;
  }

  get isClosed(): boolean {
    return this.endedBy !== undefined;
  }

  call(
    method: string,
    input: unknown,
    { onEvent, signal }: CallOptions<unknown> = {},
    moved?: ArrayBuffer[],
  ): Promise<unknown> {
    if (this.endedBy) return Promise.reject(this.endedBy);
    if (signal?.aborted) return Promise.reject(cancelled());
    const id = ++this.lastId;
    const cancel = (): void => {
      this.pending.get(id)?.reject(cancelled());
      if (!this.endedBy) this.channel.send({ id, cancel: true } satisfies Question);
    };
    signal?.addEventListener('abort', cancel);
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject, onEvent });
      this.channel.setBusy?.(true);
      this.channel.send({ id, method, input } satisfies Question, moved);
    }).finally(() => {
      this.pending.delete(id);
      this.channel.setBusy?.(this.pending.size > 0);
      signal?.removeEventListener('abort', cancel);
    });
  }

  close(cause = cancelled()): void {
    if (this.endedBy) return;
    this.endedBy = cause;
    this.channel.close();
    this.life.abort();
    for (const call of this.pending.values()) call.reject(cause);
  }

  private receive(answer: Answer): void {
    if ('notice' in answer) return this.onNotice?.(answer.notice);
    const call = this.pending.get(answer.id);
    if ('event' in answer) call?.onEvent?.(answer.event);
    else if ('failure' in answer) call?.reject(new PlumblineError(answer.failure));
    else call?.resolve(answer.output);
  }
}

/** Answers the calls that come in. Those still running when the channel closes are cancelled. */
export function serve(channel: Channel, handler: Handler): void {
  const running = new Map<number, AbortController>();
  channel.onClose(() => running.forEach((call) => call.abort()));
  channel.onMessage((message) => {
    const question = message as Question;
    const { id } = question;
    if ('cancel' in question) return running.get(id)?.abort();
    const controller = new AbortController();
    const { signal } = controller;
    const send = (answer: Answer, moved?: ArrayBuffer[]): void => {
      if (!signal.aborted) channel.send(answer, moved);
    };
    running.set(id, controller);
    void handler(question.method, question.input, {
      signal,
      onEvent: (event) => send({ id, event }),
    })
      // Only a model's step gives such an array, and its buffer goes back to the caller.
      .then((output) =>
        send({ id, output }, output instanceof Float32Array ? [output.buffer as ArrayBuffer] : []),
      )
      .catch((error: unknown) => send({ id, failure: toFailure(error) }))
      .finally(() => running.delete(id));
  });
}

/** Tells the caller of something that belongs to no single call. */
export function notify(channel: Channel, notice: unknown): void {
  channel.send({ notice } satisfies Answer);
}

function stopped(): PlumblineError {
  return fail(
    'internal',
    "One of Plumbline's workers stopped before it had finished.",
    'Try again: a new one takes its place.',
  );
}

export function cancelled(): PlumblineError {
  return fail('cancelled', 'The job was cancelled.', 'Start it again to finish it.');
}
