// The options that choose sources and give their settings.
import { type Command, CommanderError, InvalidArgumentError } from 'commander';
import type { SourceField, SourceInfo, SourceSettings } from '../core-types';
import type { Core } from '../runtime/core';
import { EXIT_USAGE } from './terminal';

/** A source as `--sources` names it: `chroma`, or `chroma:archive` for one with a name of its own. */
export interface SourceChoice {
  kind: string;
  label: string;
}

interface Assignment {
  label: string;
  field: string;
  value: string;
}

export interface SourceOptions {
  sources?: SourceChoice[];
  set?: Assignment[];
  wikipediaUrl?: string;
}

export function withSourceOptions(command: Command, usual: string): Command {
  return withSetOption(
    command.option(
      '--sources <a,b>',
      `library, or any that "plumbline sources list" shows (default: ${usual})`,
      (list) => list.split(',').map(sourceChoice),
    ),
  ).option('--wikipedia-url <url>', 'the api.php of another MediaWiki', webAddress);
}

export function withSetOption(command: Command): Command {
  return command.option(
    '--set <source.field=value>',
    'a setting of a source; its key goes in PLUMBLINE_<SOURCE>_KEY',
    (text, earlier: Assignment[] = []) => [...earlier, assignment(text)],
  );
}

export function sourceChoice(text: string): SourceChoice {
  const [, kind, label] = /^([a-z-]+)(?::([\w-]+))?$/.exec(text.trim().toLowerCase()) ?? [];
  if (!kind) throw new InvalidArgumentError('Write each source as KIND or KIND:NAME.');
  return { kind, label: label ?? kind };
}

export function webAddress(url: string): string {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new InvalidArgumentError('Give a full address, starting with http:// or https://.');
  return url;
}

// Commander would repeat a value that its parser refuses, and this one may hold a key.
function assignment(text: string): Assignment {
  const [, label, field, value] = /^([\w-]+)\.([\w-]+)=(.*)$/s.exec(text) ?? [];
  if (!label || !field || value === undefined) wrongUsage('write --set as SOURCE.FIELD=VALUE');
  return { label: label.toLowerCase(), field: field.toLowerCase().replaceAll('-', '_'), value };
}

function wrongUsage(message: string): never {
  console.error(`error: ${message}`);
  throw new CommanderError(EXIT_USAGE, 'plumbline.sources', message);
}

export function variableFor(label: string, field: SourceField): string {
  return `PLUMBLINE_${label}_${field.name}`.toUpperCase().replaceAll('-', '_');
}

/** The settings of the chosen remote sources: from `--set`, and else from the environment. */
export async function sourceSettings(
  core: Core,
  { sources = [], set = [], wikipediaUrl }: SourceOptions,
): Promise<SourceSettings[]> {
  const remote = sources.filter(({ kind }) => kind !== 'library');
  const stray = set.find(({ label }) => !remote.some((choice) => choice.label === label));
  if (stray) wrongUsage(`--set names "${stray.label}", which is not among the chosen sources`);
  if (remote.length === 0) return [];
  const kinds = (await core.run('setup_info', null)).sources;
  const all = wikipediaUrl
    ? [{ label: 'wikipedia', field: 'url', value: wikipediaUrl }, ...set]
    : set;
  const distinct = new Map(remote.map((choice) => [`${choice.kind}:${choice.label}`, choice]));
  return [...distinct.values()].map(({ kind, label }) => {
    const info = kinds.find((known) => known.kind === kind);
    if (!info) {
      const names = ['library', ...kinds.map((known) => known.kind)].join(', ');
      wrongUsage(`there is no source "${kind}". Choose from: ${names}.`);
    }
    if (label !== kind && info.group === 'live') wrongUsage(`${kind} cannot be given a name`);
    if (info.terms) console.error(`${info.terms} ${info.terms_url ?? ''}`);
    const own = all.filter((one) => one.label === label);
    return settingsOf(info, label, own);
  });
}

function settingsOf(info: SourceInfo, label: string, own: Assignment[]): SourceSettings {
  const values: Record<string, string | undefined> = label === info.kind ? {} : { name: label };
  for (const field of info.fields) values[field.name] ??= process.env[variableFor(label, field)];
  for (const { field: name, value } of own) {
    const field = info.fields.find((known) => known.name === name);
    if (!field) {
      const names = info.fields.map((known) => known.name).join(', ');
      wrongUsage(`${label} has no setting "${name}". Choose from: ${names}.`);
    }
    if (field.type === 'secret')
      wrongUsage(`others can read a command line, so put it in ${variableFor(label, field)}`);
    values[name] = value;
  }
  const missing = info.fields.find((field) => field.required && !values[field.name]?.trim());
  if (missing?.type === 'secret') wrongUsage(`${label} needs ${variableFor(label, missing)}`);
  if (missing) wrongUsage(`${label} needs --set ${label}.${missing.name}=…`);
  return { ...values, kind: info.kind } as SourceSettings;
}
