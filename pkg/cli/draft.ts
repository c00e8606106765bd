// The command that checks a draft against the story's own sources.
import type { Command } from 'commander';
import { pathToFileURL } from 'node:url';
import type { DraftReport, DraftRequest, Failure, JobEvent } from '../core-types';
import { fail, toFailure } from '../failure';
import { readDraft } from '../files/draft';
import { noReadableSource } from '../files/story-sources';
import type { Core } from '../runtime/core';
import { formatDraft } from './draft-report';
import { readSources } from './draft-sources';
import { idOfFile } from './files';
import { readInput } from './input';
import { interruptibly } from './interruption';
import { type CheckOptions, historyOption, withConfiguredCore, withEngineOptions } from './options';
import {
  clearProgress,
  printJson,
  reportFailure,
  reportNotice,
  showProgress,
  showScanProgress,
} from './terminal';

const LEAST_SHARE_REMAINING = 0.25;

interface DraftOptions extends CheckOptions {
  document?: string[];
  interview?: boolean;
}

export function addDraftCommand(program: Command): void {
  const command = program
    .command('draft')
    .description("check every sentence of a draft against the story's own sources")
    .argument('<file>', 'a text, Markdown, HTML, PDF or Word file, or - for standard input')
    .option(
      '--document <file|folder|url...>',
      "the story's sources; can be repeated",
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--interview', 'those documents are interviews, so their names stay on the device');
  const help = { date: 'when it is to be printed (default: today)', usualSources: 'none' };
  withEngineOptions(command, help).addOption(historyOption()).action(draft);
}

function draft(file: string, options: DraftOptions, command: Command): Promise<void> {
  const { document: names = [], library, interview, history } = options;
  if (names.length === 0 && !library && !options.sources)
    command.error("error: give the story's sources with --document, or --library or --sources");
  const chosen = options.sources ?? [];
  const sources = library ? [{ kind: 'library', label: 'library' }, ...chosen] : chosen;
  return withConfiguredCore({ ...options, sources }, async (core) => {
    const name = file === '-' ? 'Standard input' : file;
    const own = await readDraft({ name, bytes: await readInput(file) }, (it) =>
      core.readFile(it, { onPage: showScanProgress }),
    );
    const read = await readSources(core, names, { draft: file, text: own.text, library });
    const unread = [...own.problems, ...read.problems];
    unread.forEach(reportFailure);
    if (read.documents.length === 0 && sources.length === 0) throw noReadableSource();
    const url = file === '-' ? undefined : pathToFileURL(idOfFile(file)).href;
    const request = {
      text: own.text,
      sources: read.documents.map((document) =>
        interview ? { ...document, interview } : document,
      ),
      date: options.date,
      use_library: Boolean(library),
      collections: options.collection,
      use_remote_sources: chosen.some(({ kind }) => kind !== 'library'),
      use_llm: Boolean(options.llmModel),
      previous: history && url ? await lastReport(core, url, own.text, options) : undefined,
    };
    const checked = await checkUntilStopped(core, request);
    const report = { ...checked, warnings: [...unread, ...checked.warnings] };
    const story = { report, sources: request.sources, word_file: own.wordFile, url };
    const kept = history
      ? await core.run('keep_story', story, { onEvent: reportNotice })
      : { id: null, report };
    clearProgress();
    if (options.json) printJson(kept.report);
    else console.log(formatDraft(kept.report, kept.id));
    const failures = report.sentences.flatMap(({ failure }) => failure ?? []);
    new Map<string, Failure>(failures.map((it) => [it.message, it])).forEach((failure) =>
      reportFailure(failure),
    );
  });
}

async function lastReport(
  core: Core,
  url: string,
  text: string,
  { cache }: DraftOptions,
): Promise<DraftReport | undefined> {
  // A damaged entry must not keep a story from being checked.
  const last = await core.run('find_story', url).catch((error: unknown) => {
    reportFailure(toFailure(error));
  });
  if (!last) return undefined;
  // Tomorrow's story in the same file must not replace today's.
  const remaining = last.sentences.filter((sentence) => text.includes(sentence.text));
  if (remaining.length < LEAST_SHARE_REMAINING * last.sentences.length) return undefined;
  // What other rules decided is checked again, and her rulings stay.
  return cache ? last : { ...last, policy: undefined };
}

function checkUntilStopped(core: Core, request: DraftRequest): Promise<DraftReport> {
  let [done, total] = [0, 0];
  const onEvent = (event: JobEvent): void => {
    reportNotice(event);
    if (event.type === 'claims') total = event.claims.length;
    if (event.type === 'sentence') showProgress('Checking', ++done, total, ' sentences');
  };
  return interruptibly((signal) =>
    core.run('draft', request, { onEvent, signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      const message = `Stopped after ${done} of ${total} sentences, and nothing was kept.`;
      throw fail('cancelled', message, 'Run it again.');
    }),
  );
}
