import type { ModelProgress, Role } from '../../pkg/core-types';
import { toFailure } from '../../pkg/failure';
import { browserCore } from '../../pkg/runtime/browser';
import type { Core, RunTask } from '../../pkg/runtime/core';
import { loadPreferences, notSetUp } from '../shared/preferences';
import type { Readiness } from '../shared/protocol';
import { askBackground } from './errand';

const isForLanguages = (role: Role): boolean => role.startsWith('multilingual_');

/** Keeps one core in step with the saved settings, and knows how far its models are. */
export class EngineHost {
  /** Whether a search server of the user's own has been a source since this document opened. */
  hasOwnServer = false;
  private current?: { core: Core; mirror?: string };
  private configured?: Promise<Core>;
  private preparation?: AbortController;
  private readonly progress = new Map<Role, ModelProgress>();
  private status: Omit<Readiness, 'models'> = { state: 'idle' };

  constructor(
    private readonly onChange: () => void,
    private readonly onEmbedder: () => void,
  ) {}

  get readiness(): Readiness {
    return {
      ...this.status,
      models: [...this.progress.values()].filter(({ role }) => !isForLanguages(role)),
    };
  }

  /** The offer of other languages shows this one itself. */
  get languageDownload(): ModelProgress | undefined {
    const all = [...this.progress.values()];
    return all.findLast(({ role, stage }) => isForLanguages(role) && stage !== 'ready');
  }

  forgetLanguageDownloads(): void {
    this.progress.forEach((_, role) => isForLanguages(role) && this.progress.delete(role));
    this.onChange();
  }

  get downloads(): ModelProgress[] {
    return this.readiness.models.filter(({ stage }) => stage !== 'ready');
  }

  /** For tasks that need no model, and so may run before the user has agreed to any download. */
  usableCore(): Promise<Core> {
    return this.configuredCore().catch(() => this.current?.core ?? this.coreFor(undefined));
  }

  readonly run: RunTask = async (...task) => (await this.usableCore()).run(...task);

  /** Fails until the first run is finished. */
  configuredCore(): Promise<Core> {
    return (this.configured ??= this.configure().catch((error: unknown) => {
      this.configured = undefined;
      throw error;
    }));
  }

  reconfigure(): Promise<Core> {
    this.configured = undefined;
    return this.configuredCore();
  }

  /** Ends the workers, and with them every running job. */
  restart(): void {
    this.current?.core.close();
    this.current = this.configured = undefined;
  }

  async applySettings(): Promise<void> {
    this.preparation?.abort();
    const { signal } = (this.preparation = new AbortController());
    const core = await this.reconfigure();
    this.report({ state: 'preparing' });
    void core
      .run('prepare_models', null, { signal })
      .then(() => this.settle({ state: 'ready' }))
      .catch((error: unknown) => {
        if (!signal.aborted) this.settle({ state: 'idle', failure: toFailure(error) });
      });
  }

  /** A download that failed, or was given up for the other judge's, is no longer shown. */
  private settle(status: typeof this.status): void {
    this.progress.forEach(({ stage }, role) => stage === 'ready' || this.progress.delete(role));
    this.report(status);
  }

  private async configure(): Promise<Core> {
    const preferences = await loadPreferences();
    if (!preferences) throw notSetUp();
    const core = this.coreFor(preferences.mirror);
    await core.run('configure', preferences.engine);
    const kinds = (await core.run('setup_info', null)).sources;
    this.hasOwnServer ||= preferences.engine.sources.some((source) =>
      kinds.some(({ kind, group }) => kind === source.kind && group === 'endpoint'),
    );
    return core;
  }

  private coreFor(mirror: string | undefined): Core {
    if (this.current && this.current.mirror === mirror) return this.current.core;
    this.current?.core.close();
    this.progress.clear();
    const core = browserCore({
      workerUrl: 'worker.js',
      wasmUrl: 'plumbline.wasm',
      models: 'models',
      library: 'library',
      modelsFrom: mirror,
      redirectTarget: (url) => askBackground({ errand: 'find_redirect', url }),
      onModelProgress: (progress) => {
        this.progress.set(progress.role, progress);
        this.onChange();
        if (progress.role === 'embedder' && progress.stage === 'ready') this.onEmbedder();
      },
    });
    this.current = { core, mirror };
    return core;
  }

  private report(status: typeof this.status): void {
    this.status = status;
    this.onChange();
  }
}
