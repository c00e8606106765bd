// The commands by which the names in an interview in another language are confirmed.
import type { Command } from 'commander';
import { existsSync } from 'node:fs';
import type { NameReview, NameReviewRequest } from '../core-types';
import { fail } from '../failure';
import type { Core } from '../runtime/core';
import { idOfFile } from './files';
import { readInput } from './input';
import { type PlaceOptions, withPlaceOptions, withPrivateCore } from './options';
import {
  clearProgress,
  printable,
  printJson,
  READING_NAMES,
  reportFailure,
  showScanProgress,
} from './terminal';

const SHORT_ID = 12;

interface Options extends PlaceOptions {
  add?: string[];
  addOrganization?: string[];
  remove?: string[];
  guesses?: boolean;
}

export function addConfirmingCommands(names: Command): void {
  withPlaceOptions(names.command('review'))
    .description('list the names found in interviews in other languages')
    .argument('[interview]', 'a file, a library document or an id (default: all that wait)')
    .action((name: string | undefined, options: Options) =>
      withPrivateCore(options, async (core) => print(await review(core, name, options), options)),
    );
  withPlaceOptions(names.command('confirm'))
    .description('confirm those names, so that the interview can be sent with pseudonyms')
    .argument('<interview>', 'a file, a library document, or the id that "names review" shows')
    .option('--add <names...>', 'people whom the list lacks')
    .option('--add-organization <names...>', 'organisations that it lacks')
    .option('--remove <names...>', 'words in it that are no names')
    .option('--no-guesses', 'remove all that only their capitals speak for')
    .action((name: string, options: Options) =>
      withPrivateCore(options, (core) => confirm(core, name, options)),
    );
}

async function review(
  core: Core,
  name: string | undefined,
  options: Options,
): Promise<NameReview[]> {
  const request = name === undefined ? {} : await requestFor(core, name, options);
  return core.run('review_names', request, READING_NAMES);
}

async function requestFor(core: Core, name: string, options: Options): Promise<NameReviewRequest> {
  for (const id of options.library ? [name, idOfFile(name)] : []) {
    const document = await core.run('get_document', id);
    if (document) return { documents: [document] };
  }
  if (/^https?:\/\//i.test(name)) return { documents: [await core.run('read_url', name)] };
  if (name.length >= SHORT_ID && !existsSync(name)) {
    const { unconfirmed } = await core.run('list_names', null);
    const waiting = unconfirmed.find(({ id }) => id.startsWith(name));
    if (waiting) return { id: waiting.id };
  }
  const file = { name: idOfFile(name), bytes: await readInput(name) };
  const { documents, problems } = await core.readFile(file, { onPage: showScanProgress });
  problems.forEach(reportFailure);
  return { documents };
}

function print(reviews: NameReview[], { json }: Options): void {
  if (json) return printJson({ interviews: reviews });
  clearProgress();
  for (const { id, title, language, text, names } of reviews) {
    console.log(printable(`${id.slice(0, SHORT_ID)} ${title} (${language})`));
    if (!text) console.log('  Its text is not at hand. Give its file or --library, for more.');
    for (const { name, kind, is_guess } of names)
      console.log(`  ${printable(name)}\t${is_guess ? 'guess' : kind}`);
  }
  console.error(
    reviews.length === 0
      ? 'No interview waits for its names to be confirmed.'
      : 'Read the interview for names that are missing. Then run the same command with "confirm" and the interview, and with --add or --remove if need be.',
  );
}

async function confirm(core: Core, name: string, options: Options): Promise<void> {
  const { add = [], addOrganization = [], remove = [], guesses, json } = options;
  const reviews = await review(core, name, options);
  const found = reviews.flatMap(({ names }) => names.map(({ name }) => name));
  const stray = reviews.length > 0 && remove.find((name) => !found.includes(name));
  if (stray)
    throw fail('input', `The list has no “${stray}”.`, '"names review" shows how it is written.');
  const added = [
    ...add.map((name) => ({ name, kind: 'person' as const })),
    ...addOrganization.map((name) => ({ name, kind: 'organization' as const })),
  ];
  if (reviews.length === 0 && added.length + remove.length > 0) {
    const nextStep = 'Correct its names with "names protect" and "names keep".';
    throw fail('input', `${name} is in English, or is confirmed already.`, nextStep);
  }
  const confirmed = [];
  for (const { id, title, names } of reviews) {
    const left = names.filter((it) => remove.includes(it.name) || (it.is_guess && !guesses));
    await core.run('confirm_names', { id, add: added, remove: left.map(({ name }) => name) });
    const kept = [...names.filter((it) => !left.includes(it)), ...added];
    confirmed.push({ id, title, names: kept.map(({ name }) => name) });
  }
  if (json) return printJson({ confirmed });
  clearProgress();
  for (const { title, names } of confirmed)
    console.log(printable(`Confirmed “${title}”. Names: ${names.join('; ') || 'none'}.`));
  if (confirmed.length === 0) console.log('It is in English, or is confirmed already.');
}
