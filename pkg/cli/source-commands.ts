import type { Command } from 'commander';
import type { SourceField, SourceInfo } from '../core-types';
import { type LlmOptions, llmSettings, withCore, withLlmOptions } from './options';
import {
  type SourceChoice,
  sourceChoice,
  type SourceOptions,
  sourceSettings,
  variableFor,
  withSetOption,
} from './sources';
import { printable, printJson } from './terminal';

export function addSourceCommands(program: Command): void {
  const sources = program.command('sources').description('live sources and your own endpoints');
  sources
    .command('list')
    .description('each kind of source, what it is sent, and its settings')
    .option('--json', 'print JSON')
    .action(list);
  withLlmOptions(withSetOption(sources.command('test')))
    .description('make a trial query, and say what came of it')
    .argument('<source>', 'a kind of source, or KIND:NAME', sourceChoice)
    .action(test);
}

function list({ json }: { json?: boolean }): Promise<void> {
  return withCore({}, async (core) => {
    const { sources } = await core.run('setup_info', null);
    if (json) printJson(sources);
    else console.log(sources.map(entry).join('\n\n'));
  });
}

function entry({ kind, about, receives, terms, terms_url, price, provider, fields }: SourceInfo) {
  const setting = (field: SourceField) =>
    (field.type === 'secret' ? variableFor(kind, field) : field.name) +
    (field.required ? ' (required)' : '');
  const shared = provider && `With --llm-provider ${provider}, it needs no setting of its own.`;
  const settings = `Settings: ${fields.map(setting).join(', ')}`;
  return [kind, about, receives, price, terms, terms_url, settings, shared]
    .filter(Boolean)
    .join('\n  ');
}

function test(
  choice: SourceChoice,
  options: SourceOptions & LlmOptions,
  command: Command,
): Promise<void> {
  if (choice.kind === 'library') command.error('error: the library has no connection to test');
  return withCore({ modelsFrom: process.env.PLUMBLINE_MODELS_FROM }, async (core) => {
    const llm = llmSettings(options);
    for (const source of await sourceSettings(core, { sources: [choice], set: options.set }))
      console.log(printable(await core.run('test_source', { source, llm, may_download: true })));
  });
}
