import { type Command, Option } from 'commander';
import type { JobEvent } from '../core-types';
import { fill } from './library-transfer';
import { type PlaceOptions, withCore, withPlaceOptions } from './options';
import { showTransfer } from './push';
import { webAddress } from './sources';
import { clearProgress, describe, printable, reportFailure } from './terminal';

interface ZoteroOptions extends PlaceOptions {
  local?: boolean;
  user?: string;
  group?: string;
  zoteroCollection?: string;
  zoteroUrl?: string;
  collection?: string;
}

export function addZoteroCommand(library: Command): void {
  withPlaceOptions(library.command('zotero'))
    .description('add a Zotero library; the key for zotero.org goes in PLUMBLINE_ZOTERO_KEY')
    .option('--local', 'ask the Zotero app on this computer, which needs no key')
    .addOption(new Option('--user <number>', "default: the key's owner").conflicts('group'))
    .option('--group <number>', "a group's library")
    .option('--zotero-collection <key>', 'only this Zotero collection')
    .option('--zotero-url <url>', "another address for Zotero's API", webAddress)
    .option('--collection <name>', 'the collection to put the documents in')
    .action(addZotero);
}

async function addZotero(options: ZoteroOptions, command: Command): Promise<void> {
  if (!options.library) command.error('error: name the library with --library DIR');
  const { local, user, group, zoteroCollection, zoteroUrl, collection } = options;
  const key = process.env.PLUMBLINE_ZOTERO_KEY;
  if (!(local || key || user || group))
    command.error('error: give --local, or a key in PLUMBLINE_ZOTERO_KEY');
  const onEvent = (event: JobEvent) => {
    if (event.type !== 'notice') return showTransfer(event);
    // An item with no text is usual in Zotero. One that could not be read is a failure.
    if (event.failure.kind !== 'input') return reportFailure(event.failure);
    clearProgress();
    console.error(printable(describe(event.failure)));
  };
  const settings = { local, key, user, group, collection: zoteroCollection, url: zoteroUrl };
  await withCore(options, (core) =>
    fill(core, options, async function* (job) {
      const documents = await core.run('read_zotero', settings, { ...job, onEvent });
      const inCollection = documents.map((document) => ({ ...document, collection }));
      yield await core.run('add_documents', inCollection, job);
    }),
  );
}
