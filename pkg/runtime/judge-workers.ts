import type { JudgeSize } from '../core-types';
import type { Supervisor } from './supervisor';

const OTHER = { light: 'large', large: 'light' } as const;

/** A worker for each judge. To use one ends the other, once that has finished what it is reading. */
export class JudgeWorkers {
  private preparing?: { size: JudgeSize; life: AbortController };

  constructor(private readonly workers: Record<JudgeSize, Supervisor>) {}

  call(size: JudgeSize, call: { method: string }, signal?: AbortSignal): Promise<unknown> {
    this.workers[OTHER[size]].retire();
    return this.workers[size].call(call.method, call, { signal });
  }

  /** The settings have chosen this judge, so a download of the other is given up. */
  prepare(size: JudgeSize, call: { method: string }): Promise<unknown> {
    if (this.preparing?.size !== size) {
      this.preparing?.life.abort();
      this.preparing = { size, life: new AbortController() };
    }
    return this.call(size, call, this.preparing.life.signal);
  }
}
