// The debate and panel commands.
import { type Command, InvalidArgumentError } from 'commander';
import { createInterface } from 'node:readline/promises';
import type {
  DeliberationEvent,
  Document,
  Estimate,
  Expert,
  JobEvent,
  Lens,
  PanelRequest,
} from '../core-types';
import { fail, toFailure } from '../failure';
import type { Core } from '../runtime/core';
import { formatDebate } from './debate-report';
import { counted } from '../views/format';
import { EXPERTS, LENSES, SIDES } from '../views/report/names';
import { idOfFile } from './files';
import { readInput } from './input';
import {
  type CheckOptions,
  historyOption,
  verboseOption,
  withCheckOptions,
  withConfiguredCore,
} from './options';
import { formatPanel } from './panel-report';
import type { Detail } from './report';
import {
  clearProgress,
  describe,
  markFailed,
  printable,
  printJson,
  reportNotice,
  showScanProgress,
} from './terminal';

interface DeliberationOptions extends CheckOptions, Detail {
  document?: string[];
  interview?: boolean;
  onlyDocuments?: boolean;
  auditModel?: string;
  estimate?: boolean;
  rounds?: number;
  lens?: Lens[];
  pause?: boolean;
  expert?: Expert[];
}

type Topic = Omit<PanelRequest, 'experts'>;

const MOST_ROUNDS = 6;

export function addDeliberationCommands(program: Command): void {
  withDeliberationOptions(program.command('debate'))
    .description('argue a claim for and against, before a jury')
    .argument('<text>', 'a claim, hypothesis or policy statement')
    .option('--rounds <count>', `from 1 to ${MOST_ROUNDS} (default: 2)`, roundCount)
    .option(
      '--lens <names>',
      `how the jury judges: ${spellings(LENSES)} (default: the first two)`,
      someOf(LENSES),
    )
    .option('--pause', 'after each round, read files or URLs to add from standard input')
    .action(debate);
  withDeliberationOptions(program.command('panel'))
    .description('put a question to a panel of experts')
    .argument('<text>', 'the question')
    .option(
      '--expert <names>',
      `${spellings(EXPERTS)} (default: a router chooses)`,
      someOf(EXPERTS),
    )
    .action(panel);
}

function withDeliberationOptions(command: Command): Command {
  return withCheckOptions(command)
    .option(
      '--document <file|url>',
      'search this too, without storing it; can be repeated',
      (name, earlier: string[] = []) => [...earlier, name],
    )
    .option('--interview', 'those documents are interviews, so their names stay on the device')
    .option('--only-documents', 'search nothing but the --document files')
    .option('--audit-model <name>', 'a stronger model at the same provider, for the audit')
    .addOption(historyOption())
    .addOption(verboseOption())
    .option('--estimate', 'only say how many LLM calls it would take')
    .hook('preAction', (self) => {
      const { auditModel, llmModel, onlyDocuments, document } = self.opts<DeliberationOptions>();
      if (auditModel && !llmModel) self.error('error: --audit-model needs --llm-model');
      if (onlyDocuments && !document) self.error('error: --only-documents needs --document');
    });
}

function roundCount(text: string): number {
  if (!/^[1-9]$/.test(text) || Number(text) > MOST_ROUNDS)
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MOST_ROUNDS}.`);
  return Number(text);
}

function spellings(names: object): string {
  return Object.keys(names).join(', ').replaceAll('_', '-');
}

/** Reads a list with commas, and adds it to those of earlier uses of the option. */
function someOf<Name extends string>(names: Record<Name, string>) {
  return (text: string, earlier: Name[] = []): Name[] => {
    const chosen = text.split(',').map((name) => name.trim().toLowerCase().replace(/[- ]/g, '_'));
    if (!chosen.every((name) => Object.hasOwn(names, name)))
      throw new InvalidArgumentError(`Choose from ${spellings(names)}.`);
    return [...earlier, ...(chosen as Name[])];
  };
}

function debate(text: string, options: DeliberationOptions): Promise<void> {
  return withConfiguredCore(options, async (core) => {
    const { rounds, lens: lenses, pause } = options;
    const request = { ...(await topicOf(core, text, options)), rounds, lenses, pause };
    if (options.estimate) return printEstimate(await core.run('estimate_debate', request), options);
    const input = pause ? createInterface({ input: process.stdin }) : undefined;
    const lines = input?.[Symbol.asyncIterator]();
    const stop = new AbortController();
    let id = '';
    const onEvent = reporting((event) => {
      if (event.step === 'started') id = event.id;
      if (event.step === 'paused' && lines)
        steer(core, id, lines, options).catch(() => stop.abort());
    });
    try {
      const report = await core.run('debate', request, { onEvent, signal: stop.signal });
      if (options.json) printJson(report);
      else console.log(formatDebate(report, options));
    } finally {
      input?.close();
    }
  });
}

/** Answers one pause. After a file that was added, the debate pauses again. */
async function steer(
  core: Core,
  id: string,
  lines: AsyncIterator<string, unknown>,
  options: DeliberationOptions,
): Promise<void> {
  for (;;) {
    tell('Give a file or URL to add, an empty line to go on, or "finish".');
    const line = await lines.next();
    const name = line.done ? '' : line.value.trim();
    if (name === '' || name === 'finish') {
      await core.run('steer_debate', { id, direction: name ? 'finish' : 'continue' });
      return;
    }
    try {
      await core.run('steer_debate', { id, documents: await documentsOf(core, name, options) });
      return;
    } catch (error) {
      tell(describe(toFailure(error)));
    }
  }
}

function panel(text: string, options: DeliberationOptions): Promise<void> {
  return withConfiguredCore(options, async (core) => {
    const request = { ...(await topicOf(core, text, options)), experts: options.expert };
    if (options.estimate) return printEstimate(await core.run('estimate_panel', request), options);
    const report = await core.run('panel', request, { onEvent: reporting() });
    if (options.json) printJson(report);
    else console.log(formatPanel(report, options));
  });
}

async function topicOf(core: Core, text: string, options: DeliberationOptions): Promise<Topic> {
  const documents = [];
  for (const name of options.document ?? []) documents.push(await documentsOf(core, name, options));
  return {
    text,
    date: options.date,
    url: options.url,
    collections: options.collection,
    documents: documents.flat(),
    only_documents: options.onlyDocuments,
    keep: options.history,
    audit_model: options.auditModel,
  };
}

async function documentsOf(
  core: Core,
  name: string,
  { interview }: DeliberationOptions,
): Promise<Document[]> {
  return (await read(core, name)).map((document) => ({ ...document, interview }));
}

async function read(core: Core, name: string): Promise<Document[]> {
  if (/^https?:\/\//i.test(name)) return [await core.run('read_url', name)];
  const file = { name: name === '-' ? 'Standard input' : idOfFile(name) };
  const { documents, problems } = await core.readFile(
    { ...file, bytes: await readInput(name) },
    { onPage: showScanProgress },
  );
  for (const problem of problems) {
    tell(`plumbline: ${describe(problem)}`);
    markFailed();
  }
  if (documents.length === 0) throw fail('input', `${name} has no text.`, 'Leave it out.');
  return documents;
}

function printEstimate(estimate: Estimate, { json }: DeliberationOptions): void {
  if (json) printJson(estimate);
  else console.log(describeEstimate(estimate));
}

function describeEstimate({ expected, most, exam }: Estimate): string {
  if (most === 0) return 'LLM calls: none. Without an LLM this is quotation only.';
  const once = exam > 0 ? `, of which ${exam} are the model's exam, taken once` : '';
  return `LLM calls: about ${expected}, and at most ${most}${once}.`;
}

function tell(line: string): void {
  clearProgress();
  console.error(printable(line));
}

function reporting(also?: (event: DeliberationEvent) => void): (event: JobEvent) => void {
  return (event) => {
    if (event.type !== 'deliberation') return reportNotice(event);
    const line = progressOf(event.event);
    if (line) tell(line);
    if (event.event.step === 'setback') markFailed();
    also?.(event.event);
  };
}

function progressOf(event: DeliberationEvent): string | undefined {
  switch (event.step) {
    case 'started':
      return describeEstimate(event.estimate);
    case 'searched': {
      const { by, search, found } = event.record;
      return `${by} searched “${search.query}”: ${counted(found.length, 'passage')}`;
    }
    case 'setback':
      return `plumbline: ${event.setback.during}: ${describe(event.setback.failure)}`;
    case 'speaking':
      return `Round ${event.round}: ${SIDES[event.side]}`;
    case 'paused':
      return [`Paused after round ${event.round}.`, ...event.coverage.notes].join(' ');
    case 'added':
      return `Added ${counted(event.titles.length, 'document')}, with ${counted(event.passages, 'passage')} on the motion.`;
    case 'jury_out':
      return 'The jury is out.';
    case 'seated':
      return `On the panel: ${event.seats.map(({ expert }) => EXPERTS[expert]).join(', ') || 'nobody'}`;
    case 'testified':
      return `${EXPERTS[event.testimony.seat.expert]}: ${counted(event.testimony.claims.length, 'claim')} audited`;
    case 'comparing':
      return 'Looking for contradictions.';
    case 'briefing':
      return 'Writing the briefing.';
    case 'spoke':
      return undefined;
  }
}
