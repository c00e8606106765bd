// The commands that show and correct what anonymisation hides.
import type { Command } from 'commander';
import type { Anonymized, NameCorrection, NameInfo, NameList } from '../core-types';
import { fail } from '../failure';
import { decodeText } from '../files/decode';
import type { Core } from '../runtime/core';
import { addConfirmingCommands } from './confirm-names';
import { idOfFile } from './files';
import { readInput, readText } from './input';
import {
  anonymizeOption,
  type PlaceOptions,
  type PrivacyOptions,
  withPlaceOptions,
  withPrivateCore,
} from './options';
import { clearProgress, printable, printJson, READING_NAMES } from './terminal';

interface Options extends PlaceOptions, PrivacyOptions {
  organization?: boolean;
  add?: string[];
  remove?: string[];
  reset?: boolean;
}

export function addNamesCommands(program: Command): void {
  const names = program.command('names').description('see and correct what is anonymised');
  const command = (usage: string, description: string): Command =>
    withPlaceOptions(names.command(usage)).description(description).addOption(anonymizeOption());

  command('list', 'list the names and their pseudonyms').action((options: Options) =>
    withPrivateCore(options, async (core) =>
      printNames(await core.run('find_names', null, READING_NAMES), options),
    ),
  );
  command('preview <file>', 'print a file or a library document as it would be sent').action(
    (name: string, options: Options) =>
      withPrivateCore(options, (core) => preview(core, name, options)),
  );
  addConfirmingCommands(names);
  command('protect <name>', 'hide this name too, in all outgoing text')
    .option('--organization', 'it is not a person')
    .action((name: string, options: Options) => {
      const kind = options.organization ? 'organization' : 'person';
      return correct({ action: 'protect', name, kind }, options);
    });
  command('keep <name>', 'leave a name verbatim').action((name: string, options: Options) =>
    correct({ action: 'keep', name }, options),
  );
  command('same <name> <other>', "give a name the other's pseudonym").action(
    (name: string, other: string, options: Options) =>
      correct({ action: 'same', name, other }, options),
  );
  command('forget <name>', 'erase a name from the map, and so release it').action(
    (name: string, options: Options) => correct({ action: 'forget', name }, options),
  );
  command('public', 'list or edit the institutions that stay verbatim')
    .option('--add <names...>', '* at either end of one stands for any words')
    .option('--remove <names...>', 'protect these like any other organisation')
    .option('--reset', 'start from the list that Plumbline comes with')
    .action((options: Options) => withPrivateCore(options, (core) => editPublic(core, options)));
  command('report <file>', 'print any --json report with pseudonyms').action(
    (file: string, options: Options) => withPrivateCore(options, (core) => maskReport(core, file)),
  );
}

function correct(correction: NameCorrection, options: Options): Promise<void> {
  return withPrivateCore(options, async (core) => {
    await core.run('find_names', null, READING_NAMES);
    printNames(await core.run('correct_name', correction), options);
  });
}

function printNames(list: NameList, { json }: Options): void {
  if (json) return printJson(list);
  clearProgress();
  for (const name of list.names)
    console.log([name.pseudonym, stateOf(name), name.forms.join('; ')].map(printable).join('\t'));
  if (list.verbatim.length > 0) console.log(printable(`Verbatim: ${list.verbatim.join('; ')}.`));
  const hidden = list.names.filter(({ is_protected }) => is_protected).length;
  console.log(
    `Names: ${hidden} protected, of ${list.names.length}. Interviews: ${list.interviews}.`,
  );
  for (const { title, language } of list.unconfirmed)
    console.log(printable(`Not confirmed: ${title} (${language}). See "names review".`));
}

function stateOf({ treatment, is_protected }: NameInfo): string {
  if (treatment === 'verbatim') return 'verbatim';
  return is_protected ? 'protected' : 'not in use';
}

async function preview(core: Core, name: string, options: Options): Promise<void> {
  for (const id of options.library ? [name, idOfFile(name)] : []) {
    if (!(await core.run('get_document', id))) continue;
    const document = await core.run('preview_document', id, READING_NAMES);
    if (options.json) return printJson(document);
    return printMasked([document.id, document.title, document.text]);
  }
  const { text } = await readText(name, {});
  const masked = await core.run('preview_text', { text }, READING_NAMES);
  if (options.json) printJson(masked);
  else printMasked([masked]);
}

function printMasked(parts: Anonymized[]): void {
  clearProgress();
  for (const { text } of parts) console.log(text.split('\n').map(printable).join('\n'));
  console.error(`Replacements: ${parts.flatMap(({ spans }) => spans).length}.`);
}

async function editPublic(core: Core, options: Options): Promise<void> {
  const { add = [], remove = [], reset, json } = options;
  const set = (institutions: string[] | null): Promise<NameList> =>
    core.run('correct_name', { action: 'public', institutions });
  let lines = (await (reset ? set(null) : core.run('list_names', null))).public_institutions;
  const unknown = remove.find((name) => !lines.includes(name));
  if (unknown !== undefined)
    throw fail('input', `The list has no “${unknown}”.`, '"names public" shows how it is written.');
  if (add.length + remove.length > 0) {
    const kept = lines.filter((line) => !remove.includes(line));
    lines = (await set([...kept, ...add])).public_institutions;
  }
  if (json) printJson({ public_institutions: lines });
  else console.log(lines.map(printable).join('\n'));
}

async function maskReport(core: Core, file: string): Promise<void> {
  const text = decodeText(file, await readInput(file));
  let report: unknown;
  try {
    report = JSON.parse(text);
  } catch {
    throw fail('input', `${file} is not JSON.`, 'Give a report that was printed with --json.');
  }
  printJson((await core.run('anonymize_report', { report }, READING_NAMES)).report);
}
