// The options that commands share, and the engine that they describe.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type {
  CheckRequest,
  JudgeSize,
  LlmSettings,
  Provider,
  SearchMode,
  Settings,
  SourceSettings,
} from '../core-types';
import { fail } from '../failure';
import type { Core } from '../runtime/core';
import { MOST_WORKERS } from '../runtime/team-size';
import { nodeCore } from '../runtime/node';
import { isDocumentDate } from '../runtime/transfer';
import { judgeOption, usualJudge } from './judge';
import {
  fetchLanguagesIfAsked,
  type LanguageOptions,
  usesOtherLanguages,
  withLanguageOptions,
} from './languages';
import { type SourceOptions, sourceSettings, webAddress, withSourceOptions } from './sources';
import { clearProgress, showLibraryProgress, showModelProgress } from './terminal';

export interface PlaceOptions {
  json?: boolean;
  library?: string;
  modelsFrom?: string;
}

export interface PrivacyOptions {
  anonymize?: boolean;
}

export interface LlmOptions {
  llmUrl?: string;
  llmModel?: string;
  llmProvider?: Provider;
  llmWorkspace?: string;
}

export interface CheckOptions
  extends PlaceOptions, PrivacyOptions, SourceOptions, LlmOptions, LanguageOptions {
  /** `false` is `--no-judge`. */
  judge?: JudgeSize | false;
  cache: boolean;
  collection?: string[];
  date?: string;
  speaker?: string;
  url?: string;
  allowOrigin?: string[];
  mode?: SearchMode;
  history?: boolean;
  crossref?: boolean;
  crossrefUrl?: string;
  otlpUrl?: string;
  otlpText?: boolean;
}

const PROVIDERS: Provider[] = [
  'openai-compatible',
  'anthropic',
  'openai',
  'groq',
  'gemini',
  'openrouter',
  'ollama',
  'llama-cpp',
];

const SLOW_WIKIPEDIA =
  'Wikipedia allows about two claims a minute, and twenty times as many if it can reach you: put your e-mail address or web site in PLUMBLINE_WIKIPEDIA_CONTACT.';

export function withPlaceOptions(command: Command): Command {
  return command
    .option('--json', 'print JSON')
    .option('--library <dir>', 'the folder that holds the library')
    .option('--no-cache', 'use no earlier result, and keep none')
    .addOption(
      new Option('--models-from <url|dir>', 'a mirror or folder to get the models from').env(
        'PLUMBLINE_MODELS_FROM',
      ),
    );
}

export function withLinkOptions(command: Command): Command {
  return command.option(
    '--allow-origin <url>',
    'a local or private origin whose links may be read; can be repeated',
    (url, earlier: string[] = []) => [...earlier, webAddress(url)],
  );
}

export function modeOption(): Option {
  const modes: SearchMode[] = ['keyword', 'vector', 'hybrid'];
  return new Option('--mode <mode>', 'how to search (default: hybrid)').choices(modes);
}

export function anonymizeOption(): Option {
  return new Option('--anonymize', 'hide all names in outgoing text, not only those in interviews');
}

export function withLlmOptions(command: Command): Command {
  return command
    .option('--llm-url <url>', "your LLM's address; its key goes in PLUMBLINE_LLM_KEY", webAddress)
    .option('--llm-model <name>', 'the model to use there')
    .addOption(new Option('--llm-provider <name>', 'default: openai-compatible').choices(PROVIDERS))
    .option('--llm-workspace <id>', 'for an Anthropic key that spans several workspaces')
    .hook('preAction', refuseHalfAnLlm);
}

export function withCheckOptions(command: Command): Command {
  const usualSources = 'the library if one is given, else wikipedia';
  return withEngineOptions(command, { date: 'when the text was published', usualSources })
    .option('--speaker <name>', 'who made the claims, and so who "I" and "we" are')
    .option('--url <url>', 'where the text was published', webAddress);
}

export function withEngineOptions(
  command: Command,
  help: { date: string; usualSources: string },
): Command {
  const withPlaces = withLanguageOptions(withLinkOptions(withPlaceOptions(command)));
  return withLlmOptions(withSourceOptions(withPlaces, help.usualSources))
    .addOption(judgeOption())
    .option('--no-judge', 'with an LLM, do without the on-device judge')
    .addOption(anonymizeOption())
    .option('--date <YYYY-MM-DD>', help.date, calendarDate)
    .option(
      '--collection <name>',
      'search only this collection of the library; can be repeated',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--crossref', "send Crossref each relevant paper's DOI, for retractions and funders")
    .option('--crossref-url <url>', 'the same, through a proxy of yours', webAddress)
    .option('--otlp-url <url>', 'send each trace to this OpenTelemetry collector', webAddress)
    .option('--otlp-text', 'include claims, prompts and replies in those traces')
    .hook('preAction', refuseMismatches);
}

export function historyOption(): Option {
  return new Option('--no-history', 'do not keep the result in the history');
}

export function verboseOption(): Option {
  return new Option('--verbose', 'also print the working: audit, weights, searches and disclosure');
}

function refuseHalfAnLlm(command: Command): void {
  const options = command.opts<LlmOptions>();
  const hasServer = Boolean(options.llmUrl ?? options.llmProvider);
  if (hasServer && !options.llmModel) command.error('error: an LLM needs --llm-model');
  if (options.llmModel && !hasServer)
    command.error('error: --llm-model needs --llm-url or --llm-provider');
  if (options.llmWorkspace && options.llmProvider !== 'anthropic')
    command.error('error: --llm-workspace needs --llm-provider anthropic');
}

function refuseMismatches(command: Command): void {
  const options = command.opts<CheckOptions>();
  if (options.judge === false && !options.llmModel)
    command.error('error: --no-judge needs an LLM to decide instead');
  if (options.otlpText && !options.otlpUrl) command.error('error: --otlp-text needs --otlp-url');
  if (options.sources?.some(({ kind }) => kind === 'library') && !options.library)
    command.error('error: --sources library needs --library');
  if (options.collection && !options.library) command.error('error: --collection needs --library');
}

/** What the options say of every check. */
export function requestOptions({
  cache,
  collection,
  speaker,
}: CheckOptions): Partial<CheckRequest> {
  return { cache: cache ? 'use' : 'off', collections: collection, speaker };
}

export function positiveCount(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(text);
}

export function calendarDate(date: string): string {
  if (date.length !== 'YYYY-MM-DD'.length || !isDocumentDate(date))
    throw new InvalidArgumentError('Write a real date as YYYY-MM-DD.');
  return date;
}

/** A document's date may be a month or a year alone. */
export function documentDate(date: string): string {
  if (!isDocumentDate(date))
    throw new InvalidArgumentError('Write a real date as YYYY, YYYY-MM or YYYY-MM-DD.');
  return date;
}

function isSlowWikipedia(source: SourceSettings): boolean {
  return source.kind === 'wikipedia' && !source.url && !source.contact;
}

export function llmSettings(options: LlmOptions): LlmSettings | undefined {
  if (!options.llmModel) return undefined;
  return {
    provider: options.llmProvider ?? 'openai-compatible',
    url: options.llmUrl,
    model: options.llmModel,
    key: process.env.PLUMBLINE_LLM_KEY,
    workspace: options.llmWorkspace,
  };
}

async function judgeSize(core: Core, options: CheckOptions): Promise<JudgeSize | undefined> {
  if (options.judge !== undefined) return options.judge || undefined;
  const { size, offer } = await usualJudge(core, options.modelsFrom);
  if (offer) console.error(offer);
  return size;
}

async function settingsOf(core: Core, options: CheckOptions): Promise<Settings> {
  const usual = options.library ? 'library' : 'wikipedia';
  const chosen = options.sources ?? [{ kind: usual, label: usual }];
  const sources = await sourceSettings(core, { ...options, sources: chosen });
  // A script that names no source may never search one, so only a person is told unasked.
  if ((options.sources || process.stderr.isTTY) && sources.some(isSlowWikipedia))
    console.error(SLOW_WIKIPEDIA);
  const {
    PLUMBLINE_CROSSREF_MAILTO: mailto,
    PLUMBLINE_OTLP_USER: user,
    PLUMBLINE_OTLP_KEY: key,
  } = process.env;
  const { crossref, crossrefUrl, otlpUrl, otlpText } = options;
  return {
    use_library: chosen.some(({ kind }) => kind === 'library'),
    sources,
    llm: llmSettings(options),
    use_judge: options.judge !== false,
    judge: await judgeSize(core, options),
    other_languages: usesOtherLanguages(options),
    allowed_origins: options.allowOrigin,
    privacy: { anonymize_everything: options.anonymize },
    crossref: crossref || crossrefUrl ? { mailto, url: crossrefUrl } : undefined,
    trace: { otlp: otlpUrl ? { url: otlpUrl, user, key, include_text: otlpText } : undefined },
  };
}

function workerCount(): number | undefined {
  const given = process.env.PLUMBLINE_WORKERS;
  if (!given) return undefined;
  if (/^\d+$/.test(given) && Number(given) >= 1 && Number(given) <= MOST_WORKERS)
    return Number(given);
  throw fail(
    'settings',
    `PLUMBLINE_WORKERS is “${given}”.`,
    `Give a whole number from 1 to ${MOST_WORKERS}.`,
  );
}

/** Runs `work` on an engine, and ends the engine's workers afterwards. */
export async function withCore(
  options: PlaceOptions,
  work: (core: Core) => Promise<void>,
): Promise<void> {
  const { library, modelsFrom } = options;
  const core = nodeCore({
    library: library && resolve(library),
    modelsFrom,
    workers: workerCount(),
    onModelProgress: showModelProgress,
  });
  try {
    await work(core);
  } finally {
    core.close();
    clearProgress();
  }
}

export function withConfiguredCore(
  options: CheckOptions,
  work: (core: Core) => Promise<void>,
): Promise<void> {
  requireLibraryFolder(options);
  return withCore(options, async (core) => {
    const settings = await settingsOf(core, options);
    await core.run('configure', settings);
    await fetchLanguagesIfAsked(core, options);
    if (options.collection) await core.run('require_collections', options.collection);
    if (settings.use_library && options.mode !== 'keyword')
      await core.run('restore_vectors', null, { onEvent: showLibraryProgress });
    await work(core);
  });
}

/** For a command that needs no source and no LLM. */
export function withPrivateCore(
  options: PlaceOptions & PrivacyOptions,
  work: (core: Core) => Promise<void>,
): Promise<void> {
  requireLibraryFolder(options);
  return withCore(options, async (core) => {
    const privacy = { anonymize_everything: options.anonymize };
    await core.run('configure', { use_library: true, sources: [], use_judge: false, privacy });
    await work(core);
  });
}

export function requireLibraryFolder({ library }: PlaceOptions): void {
  if (library !== undefined && !existsSync(library)) {
    throw fail(
      'input',
      `There is no library at ${library}.`,
      `Check the path, or make one with "plumbline library add FILE --library ${library}".`,
    );
  }
}
