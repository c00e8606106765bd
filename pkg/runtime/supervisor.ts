import type { PlumblineError } from '../failure';
import { Caller, type CallOptions, type Channel } from './rpc';

// Wasm memory never shrinks, so ending a worker is the only way to give it back.
const IDLE_MS = 5 * 60_000;

interface Started {
  worker: Caller;
  /** Absent once it is ready. */
  starting?: Promise<void>;
}

interface Options {
  spawn(): Channel;
  /** Makes a new worker ready for calls. */
  introduce(worker: Caller): Promise<void>;
  onNotice?: (notice: unknown) => void;
}

/** A worker that starts when it is needed, is replaced when it dies, and ends when it is idle. */
export class Supervisor {
  private current?: Started;
  private busy = 0;
  private isRetiring = false;
  private idleTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly options: Options) {}

  async call(
    method: string,
    input: unknown,
    options?: CallOptions<unknown>,
    moved?: ArrayBuffer[],
  ): Promise<unknown> {
    clearTimeout(this.idleTimer);
    this.busy++;
    this.isRetiring = false;
    try {
      if (!this.current || this.current.worker.isClosed) this.current = this.start();
      const { worker, starting } = this.current;
      // Otherwise the call is sent at once, for a caller that goes on to compute.
      if (starting) await starting;
      return await worker.call(method, input, options, moved);
    } finally {
      if (--this.busy === 0 && this.isRetiring) this.close();
      if (this.busy === 0 && this.current) {
        this.idleTimer = setTimeout(() => this.close(), IDLE_MS);
        // On Node it is an object, and would keep the process alive.
        if (typeof this.idleTimer === 'object') this.idleTimer.unref();
      }
    }
  }

  /** Ends the worker as soon as no call is under way, unless a new one comes first. */
  retire(): void {
    this.isRetiring = true;
    if (this.busy === 0) this.close();
  }

  /** Calls that are under way fail with `cause`, or as cancelled. */
  close(cause?: PlumblineError): void {
    clearTimeout(this.idleTimer);
    this.current?.worker.close(cause);
    this.current = undefined;
  }

  private start(): Started {
    const worker = new Caller(this.options.spawn(), this.options.onNotice);
    const started: Started = { worker, starting: this.options.introduce(worker) };
    started.starting?.then(
      () => delete started.starting,
      () => worker.close(),
    );
    return started;
  }
}
