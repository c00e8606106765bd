import type { Failure } from '../core-types';
import { PlumblineError } from '../failure';
import { refuseOversized } from '../files/content';
import type { DateOrder, ReadResult } from '../files/read';
import {
  afterWorking,
  allowanceFor,
  fillsHeap,
  PAGE_SECONDS,
  pageTooSlow,
  tooSlow,
} from './allowance';
import { RECOGNITION_FILES } from './recognition-files';
import { cancelled, type Channel, OutOfMemory } from './rpc';
import { Supervisor } from './supervisor';

export interface FileToRead {
  /** What messages call the file. It is also the id of a file that is one document. */
  name: string;
  bytes: Uint8Array;
  contentType?: string;
  url?: string;
  dateOrder?: DateOrder;
}

/** Hears how many of a file's scanned pages have been read. */
export type OnPage = (done: number, total: number) => void;

/** The failure for which the worker must be ended, or the start of a scanned page. */
export type ReaderEvent = { fatal: Failure } | { done: number; total: number };

const POOL_SIZE = 3;

/** One place in the pool. Its worker starts when it is needed. */
interface Reader {
  worker: Supervisor;
  heapMegabytes?: number;
  processorMs?: Channel['processorMs'];
}

interface Waiting {
  take(reader: Reader): void;
  leave(): void;
}

/** Reads files in a few workers that do nothing else, so that a read that costs too much can be ended. */
export class Readers {
  private readonly all: Reader[];
  private readonly free: Reader[];
  private readonly queue = new Set<Waiting>();

  constructor(spawn: (heapMegabytes?: number) => Channel, recognitionFiles = RECOGNITION_FILES) {
    this.all = Array.from({ length: POOL_SIZE }, () => {
      const reader: Reader = {
        worker: new Supervisor({
          spawn() {
            const channel = spawn(reader.heapMegabytes);
            reader.processorMs = channel.processorMs;
            return channel;
          },
          introduce: async (worker) =>
            void (await worker.call('introduce_reader', recognitionFiles)),
        }),
      };
      return reader;
    });
    this.free = [...this.all];
  }

  async read(file: FileToRead, signal?: AbortSignal, onPage?: OnPage): Promise<ReadResult> {
    refuseOversized(file.name, file.bytes.length);
    if (signal?.aborted) throw cancelled();
    const reader = this.free.pop() ?? (await this.turn(signal));
    try {
      return await readWithinAllowance(reader, file, signal, onPage);
    } finally {
      const [next] = this.queue;
      if (next) next.take(reader);
      else this.free.push(reader);
    }
  }

  close(): void {
    for (const waiting of this.queue) waiting.leave();
    for (const { worker } of this.all) worker.close();
  }

  private turn(signal?: AbortSignal): Promise<Reader> {
    return new Promise((resolve, reject) => {
      const end = (settle: () => void): void => {
        this.queue.delete(waiting);
        signal?.removeEventListener('abort', leave);
        settle();
      };
      const leave = (): void => end(() => reject(cancelled()));
      const waiting: Waiting = { take: (reader) => end(() => resolve(reader)), leave };
      this.queue.add(waiting);
      signal?.addEventListener('abort', leave);
    });
  }
}

async function readWithinAllowance(
  reader: Reader,
  file: FileToRead,
  signal?: AbortSignal,
  onPage?: OnPage,
): Promise<ReadResult> {
  const { worker } = reader;
  const allowance = allowanceFor(file.bytes.length);
  if (reader.heapMegabytes !== allowance.heapMegabytes) worker.close();
  reader.heapMegabytes = allowance.heapMegabytes;
  const startClock = (seconds: number, failure: PlumblineError): (() => void) =>
    afterWorking(seconds, () => worker.close(failure), reader.processorMs);
  const onEvent = (given: unknown): void => {
    const event = given as ReaderEvent;
    if ('fatal' in event) return worker.close(new PlumblineError(event.fatal));
    stopClock();
    stopClock = startClock(PAGE_SECONDS, pageTooSlow(file.name));
    onPage?.(event.done, event.total);
  };
  const reading = worker.call('read', file, { onEvent });
  const cancel = (): void => worker.close();
  signal?.addEventListener('abort', cancel);
  if (signal?.aborted) cancel();
  let stopClock = startClock(allowance.seconds, tooSlow(file.name, allowance));
  try {
    return (await reading) as ReadResult;
  } catch (error) {
    throw error instanceof OutOfMemory ? fillsHeap(file.name, allowance) : error;
  } finally {
    stopClock();
    signal?.removeEventListener('abort', cancel);
  }
}
