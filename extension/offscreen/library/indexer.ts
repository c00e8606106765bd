import type { Failure, JobEvent } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { inbox } from '../../shared/inbox';
import type { Progress } from '../../shared/library';
import { loadPreferences } from '../../shared/preferences';
import type { EngineHost } from '../engine-host';

/** Computes the library's missing vectors, in one job at a time. */
export class Indexer {
  progress?: Progress;
  failure?: Failure;
  private running?: AbortController;
  private isDue = false;

  constructor(
    private readonly host: EngineHost,
    private readonly onProgress: () => void,
    private readonly onEnd: () => void,
  ) {}

  start(): void {
    this.isDue = true;
    if (!this.running) void this.work();
  }

  pause(): void {
    this.isDue = false;
    this.running?.abort();
  }

  private async work(): Promise<void> {
    while (this.isDue) {
      const { signal } = (this.running = new AbortController());
      this.isDue = false;
      this.failure = undefined;
      await this.index(signal).catch((error: unknown) => {
        if (!signal.aborted) this.failure = toFailure(error);
      });
    }
    this.running = this.progress = undefined;
    this.onEnd();
  }

  private async index(signal: AbortSignal): Promise<void> {
    // No model is downloaded before the user has agreed to it.
    if (!(await loadPreferences())) return;
    // The run before this one may have cleared it while documents were coming in.
    await inbox.setUnindexed(true);
    const core = await this.host.configuredCore();
    const onEvent = (event: JobEvent): void => {
      if (event.type !== 'indexing' || event.total === 0) return;
      this.progress = { done: event.done, total: event.total };
      this.onProgress();
    };
    await core.run('index_library', null, { signal, onEvent });
    if (!this.isDue) await inbox.setUnindexed(false);
  }
}
