import type { DraftRequest, SearchRequest, Settings, SourceSettings } from '../core-types';
import { fail, PlumblineError, toFailure } from '../failure';
import type { ReadResult } from '../files/content';
import type { Core, CoreOptions, RunTask, TaskName } from '../runtime/core';
import type { FileToRead } from '../runtime/readers';
import { listOf, wrongArgument } from './arguments';
import { Plugins } from './plugins';
import type { PlumblineOptions, ReadOptions, Source } from './types';

export type OpenCore = (options: Omit<CoreOptions, 'models'>) => Core;

const OPTIONS: Record<keyof PlumblineOptions, true> = {
  sources: true,
  llm: true,
  library: true,
  modelsFrom: true,
  judge: true,
  otherLanguages: true,
  allowedOrigins: true,
  anonymize: true,
  crossref: true,
  onModelProgress: true,
};

/** An engine under a caller's options. It starts no worker until it is asked something. */
export class Session {
  readonly settings: Settings;
  readonly hasLlmPlugin: boolean;
  private readonly plugins = new Plugins();
  private readonly core: Core;
  private configured?: Promise<null>;
  private isClosed = false;

  constructor(openCore: OpenCore, options: PlumblineOptions) {
    this.settings = settingsOf(options, this.plugins);
    this.hasLlmPlugin = 'complete' in (options.llm ?? {});
    const { library, modelsFrom, onModelProgress } = options;
    this.core = openCore({ library, modelsFrom, onModelProgress, relay: this.plugins.relay });
  }

  readonly run: RunTask = async (task, input, { onEvent, signal } = {}) => {
    try {
      this.refuseIfClosed();
      await this.configure();
      this.refuseIfClosed();
      if (this.needsVectors(task, input)) await this.core.run('restore_vectors', null, { signal });
      return await this.core.run(task, input, { onEvent, signal });
    } catch (error) {
      throw new PlumblineError(toFailure(error));
    }
  };

  async readFile(file: FileToRead, { signal, onPage }: ReadOptions = {}): Promise<ReadResult> {
    this.refuseIfClosed();
    return this.core.readFile(file, {
      signal,
      onPage: onPage && ((done, total) => onPage({ name: file.name, done, total })),
    });
  }

  close(): void {
    this.isClosed = true;
    this.core.close();
  }

  private needsVectors(task: TaskName, input: unknown): boolean {
    if (task === 'search_library') return (input as SearchRequest).mode !== 'keyword';
    if (task === 'draft') return Boolean((input as DraftRequest).use_library);
    return this.settings.use_library && ['check', 'debate', 'panel'].includes(task);
  }

  private async configure(): Promise<void> {
    try {
      await (this.configured ??= this.core.run('configure', this.settings));
    } catch (error) {
      this.configured = undefined;
      throw error;
    }
  }

  private refuseIfClosed(): void {
    if (this.isClosed)
      throw fail('cancelled', 'This Plumbline has been closed.', 'Create a new one.');
  }
}

function settingsOf(options: PlumblineOptions, plugins: Plugins): Settings {
  const unknown = Object.keys(options).find((name) => !(name in OPTIONS));
  if (unknown !== undefined) {
    const known = Object.keys(OPTIONS).join(', ');
    throw fail('settings', `There is no option "${unknown}".`, `Choose from: ${known}.`);
  }
  const {
    library,
    llm,
    judge = true,
    otherLanguages,
    allowedOrigins,
    anonymize,
    crossref,
  } = options;
  const sources = listOf('sources', options.sources ?? (library ? ['library'] : []));
  if (sources.includes('library') && !library)
    throw fail('settings', 'The library is a source, but has no place.', 'Set "library" too.');
  if (![true, false, 'light', 'large'].includes(judge))
    throw wrongArgument('judge', '"light", "large" or false');
  if (!judge && !llm)
    throw fail('settings', 'Without the judge, an LLM must decide.', 'Set "llm" too.');
  if (llm !== undefined && typeof llm !== 'object')
    throw wrongArgument('llm', 'an object with a "provider" or a complete()');
  if (anonymize !== undefined && typeof anonymize !== 'boolean')
    throw wrongArgument('anonymize', 'true or false');
  if (otherLanguages !== undefined && typeof otherLanguages !== 'boolean')
    throw wrongArgument('otherLanguages', 'true or false');
  return {
    use_library: sources.includes('library'),
    sources: sources.flatMap((source, index) => remoteOf(source, index, plugins)),
    llm: llm && 'complete' in llm ? plugins.llm(llm) : llm,
    use_judge: judge !== false,
    judge: judge === 'large' ? judge : 'light',
    other_languages: otherLanguages,
    allowed_origins: allowedOrigins,
    privacy: { anonymize_everything: anonymize ?? false },
    crossref: crossref === true ? {} : crossref || undefined,
  };
}

function remoteOf(source: Source, index: number, plugins: Plugins): SourceSettings[] {
  if (source === 'library') return [];
  if (source === 'wikipedia') return [{ kind: source }];
  if (typeof source === 'object' && source !== null) {
    if ('search' in source) return [plugins.source(source)];
    if ('kind' in source) return [source];
  }
  throw wrongArgument(
    `sources[${index}]`,
    '"library", "wikipedia", or an object with a "kind" or a search()',
  );
}
