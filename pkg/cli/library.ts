import { type Command, Option } from 'commander';
import type { DocumentInfo, Filter, SearchHit, SearchMode } from '../core-types';
import { fail, type PlumblineError } from '../failure';
import type { Core } from '../runtime/core';
import { idsByName } from '../runtime/transfer';
import { idOfFile } from './files';
import { add, exportTo, importFrom, type LibraryOptions } from './library-transfer';
import {
  documentDate,
  modeOption,
  positiveCount,
  requireLibraryFolder,
  withCore,
  withLinkOptions,
  withPlaceOptions,
} from './options';
import { addPushCommand } from './push';
import {
  clearProgress,
  printable,
  printJson,
  reportFailure,
  showLibraryProgress,
  READING_NAMES,
} from './terminal';
import { addZoteroCommand } from './zotero';

interface SearchOptions extends LibraryOptions, Pick<Filter, 'from' | 'to'> {
  mode?: SearchMode;
  source?: string;
  limit?: number;
}

export function addLibraryCommands(program: Command): void {
  const library = program.command('library').description('keep documents to check against');
  const command = (usage: string, description: string): Command =>
    withPlaceOptions(library.command(usage))
      .description(description)
      .hook('preAction', (self) => {
        if (!self.opts().library) self.error('error: name the library with --library DIR');
      });
  const only = (): Option => new Option('--collection <name>', 'only this collection');

  withLinkOptions(
    command('add <files...>', 'add files, folders or URLs; returns when fully indexed'),
  )
    .option('--collection <name>', 'the collection to put them in')
    .option('--date <date>', 'when they were published: YYYY, YYYY-MM or YYYY-MM-DD', documentDate)
    .option('--interview', 'hide their names in all text that leaves this device')
    .addOption(new Option('--date-order <order>', 'how to read 01/02/2024').choices(['dmy', 'mdy']))
    .action(filling(addAndFindNames));
  command('list', 'list the documents and collections')
    .addOption(only())
    .action((options: LibraryOptions) => opening(list)(undefined, options));
  command('search <words...>', 'show the best documents, each with its best passage')
    .addOption(modeOption())
    .addOption(only())
    .option('--source <name>', 'only this publisher')
    .option('--from <date>', 'only what was published then or later')
    .option('--to <date>', 'only what was published then or earlier')
    .option('--limit <count>', 'how many documents (default: 10)', positiveCount)
    .action(opening(search));
  command('show <id>', "print a document's text").action(opening(show));
  command('move <ids...>', 'move documents to a collection')
    .requiredOption('--collection <name>', 'where to; "" takes them out of theirs')
    .action(opening(move));
  command('date <ids...>', 'say when documents were published')
    .requiredOption(
      '--date <date>',
      'YYYY, YYYY-MM or YYYY-MM-DD; "" leaves them undated',
      (text) => text && documentDate(text),
    )
    .action(opening(date));
  command('mark <ids...>', 'mark documents as interviews, whose names never leave this device')
    .option('--no-interview', 'take the mark away')
    .action(opening(mark));
  command('remove <ids...>', 'remove documents, or all that came from a file').action(
    opening(remove),
  );
  command('export [file]', 'write the library to one file, or to standard output')
    .addOption(only())
    .action(opening(exportTo));
  command('import <file>', 'add the documents of an export').action(filling(importFrom));
  addZoteroCommand(library);
  addPushCommand(library);
}

type Work<Input> = (core: Core, input: Input, options: SearchOptions) => Promise<void>;
type Action<Input> = (input: Input, options: SearchOptions) => Promise<void>;

/** For a command that needs the library to exist. */
function opening<Input>(work: Work<Input>): Action<Input> {
  return (input, options) => {
    requireLibraryFolder(options);
    return withCore(options, (core) => work(core, input, options));
  };
}

function filling<Input>(work: Work<Input>): Action<Input> {
  return (input, options) => withCore(options, (core) => work(core, input, options));
}

async function list(core: Core, _: unknown, { collection, json }: LibraryOptions): Promise<void> {
  if (collection !== undefined) await core.run('require_collections', [collection]);
  const listing = await core.run('list_documents', { collection });
  if (json) return printJson(listing);
  for (const document of listing.documents) console.log(row(document));
  console.log(`Documents: ${listing.total}.`);
  const collections = listing.collections.map(({ name, documents }) => `${name} (${documents})`);
  if (collections.length > 0) console.log(printable(`Collections: ${collections.join(', ')}.`));
  if (listing.unindexed > 0)
    console.log(`Found by keyword only: ${listing.unindexed}. Add any file again to index them.`);
}

function dateOf({ date, date_from }: DocumentInfo): string {
  return date_from === 'saved' ? `saved ${date}` : (date ?? '');
}

function row(document: DocumentInfo): string {
  const { id, title, collection, interview } = document;
  return [id, title, dateOf(document), collection ?? '', interview ? 'interview' : '']
    .map(printable)
    .join('\t')
    .trimEnd();
}

async function search(core: Core, words: string[], options: SearchOptions): Promise<void> {
  const { mode, limit, collection, source, from, to } = options;
  const listOf = (name?: string): string[] => (name === undefined ? [] : [name]);
  const filter = { collections: listOf(collection), sources: listOf(source), from, to };
  if (mode !== 'keyword') await core.run('restore_vectors', null, { onEvent: showLibraryProgress });
  const request = { text: words.join(' '), mode, filter, limit, only_matches: true };
  const hits = await core.run('search_library', request);
  clearProgress();
  if (options.json) printJson({ hits });
  else console.log(hits.map(formatHit).join('\n\n') || 'No document matches.');
}

function formatHit({ doc_id, title, date, page, quote }: SearchHit, place: number): string {
  const credit = [title || doc_id, date, page && `page ${page}`].filter(Boolean).join(', ');
  return [`${place + 1}. ${credit}`, `│ ${quote}`, `│ ${doc_id}`].map(printable).join('\n');
}

async function show(core: Core, name: string, { json }: LibraryOptions): Promise<void> {
  const document =
    (await core.run('get_document', name)) ?? (await core.run('get_document', idOfFile(name)));
  if (!document) throw notHeld(name);
  if (json) return printJson(document);
  const { title, authors, source, url, licence, text } = document;
  const { documents } = await core.run('list_documents', {});
  const date = documents.filter(({ id }) => id === document.id).map(dateOf)[0];
  const head = [title, authors?.join(', '), source, date, url, licence].filter(Boolean);
  console.log([...head, '', ...text.split('\n')].map((line) => printable(line ?? '')).join('\n'));
}

async function move(core: Core, names: string[], options: LibraryOptions): Promise<void> {
  const ids = await idsOf(core, names);
  const moved = await core.run('move_documents', { ids, collection: options.collection });
  if (options.json) printJson({ moved });
  else console.log(`Documents: ${moved} moved.`);
}

async function date(core: Core, names: string[], options: LibraryOptions): Promise<void> {
  const ids = await idsOf(core, names);
  const dated = await core.run('date_documents', { ids, date: options.date || undefined });
  if (options.json) printJson({ dated });
  else console.log(`Documents: ${dated} ${options.date ? 'dated' : 'undated'}.`);
}

async function addAndFindNames(
  core: Core,
  names: string[],
  options: LibraryOptions,
): Promise<void> {
  await add(core, names, options);
  if (options.interview && !process.exitCode) await findNames(core);
}

async function mark(core: Core, names: string[], options: LibraryOptions): Promise<void> {
  const interview = options.interview !== false;
  const marked = await core.run('mark_interviews', { ids: await idsOf(core, names), interview });
  if (options.json) printJson({ marked });
  else console.log(`Documents: ${marked} ${interview ? 'marked' : 'unmarked'}.`);
  if (interview) await findNames(core);
}

/** Now, so that the next check need not wait for the tagger. */
async function findNames(core: Core): Promise<void> {
  const { names } = await core.run('find_names', null, READING_NAMES);
  const hidden = names.filter(({ is_protected }) => is_protected).length;
  clearProgress();
  console.error(`Names: ${hidden} protected. "plumbline names list" shows them.`);
}

async function remove(core: Core, names: string[], { json }: LibraryOptions): Promise<void> {
  const removed = await core.run('remove_documents', await idsOf(core, names));
  if (json) printJson({ removed });
  else console.log(`Documents: ${removed} removed.`);
}

/** A name is an id, or a path to a file that was added. Those that are neither are reported. */
async function idsOf(core: Core, names: string[]): Promise<string[]> {
  const held = idsByName((await core.run('list_documents', {})).documents);
  return names.flatMap((name) => {
    const ids = held.get(name) ?? held.get(idOfFile(name));
    if (!ids) reportFailure(notHeld(name).failure);
    return ids ?? [];
  });
}

function notHeld(name: string): PlumblineError {
  return fail('input', `The library has no document ${name}.`, '"library list" shows the ids.');
}
