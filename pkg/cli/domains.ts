// The commands that keep the user's list of domains.
import { type Command, Option } from 'commander';
import type { DomainList, DomainNote, SourceKind, Standing } from '../core-types';
import type { Core } from '../runtime/core';
import { readPlainText } from './input';
import { withCore } from './options';
import { printable } from './terminal';

const STANDINGS: Standing[] = ['trusted', 'demoted', 'blocked'];
const KINDS: SourceKind[] = [
  'primary_record',
  'peer_reviewed',
  'preprint',
  'news',
  'reference_work',
  'press_release',
  'fact_check',
];

interface Options {
  json?: boolean;
}

export function addDomainCommands(program: Command): void {
  const domains = program.command('domains').description('trust, demote or block domains');
  const command = (name: string, description: string): Command =>
    domains
      .command(name)
      .description(description)
      .option('--json', 'print the list as a file to share');
  command('list', 'what you have said of each domain').action((options: Options) =>
    printList(options, (core) => core.run('list_domains', null)),
  );
  command('set <domain>', 'replace what you have said of a domain, and of its subdomains')
    .addOption(new Option('--standing <standing>').choices(STANDINGS))
    .addOption(new Option('--kind <kind>', 'what it publishes').choices(KINDS))
    .option('--owner <text>', 'who owns it')
    .option('--stance <text>', 'your note on its stance')
    .action((domain: string, { json, ...note }: Options & Partial<DomainNote>, self: Command) => {
      if (Object.keys(note).length === 0)
        self.error('error: give --standing, --kind, --owner or --stance');
      return printList({ json }, (core) => core.run('note_domain', { ...note, domain }));
    });
  command('remove <domain>', 'forget a domain').action((domain: string, options: Options) =>
    printList(options, (core) => core.run('note_domain', { domain })),
  );
  command('import <file>', 'add a shared list, which wins where both name a domain').action(
    (file: string, options: Options) =>
      printList(options, async (core) => core.run('import_domains', await readPlainText(file))),
  );
}

function printList({ json }: Options, get: (core: Core) => Promise<DomainList>): Promise<void> {
  return withCore({}, async (core) => {
    const list = await get(core);
    if (json) console.log(JSON.stringify(list, null, 2));
    else console.log(list.domains.map(lineOf).join('\n') || 'The list is empty.');
  });
}

function lineOf({ domain, standing, kind, owner, stance }: DomainNote): string {
  const details = [
    standing,
    kind?.replace('_', ' '),
    owner && `owner: ${owner}`,
    stance && `stance: ${stance}`,
  ];
  return `${domain}  ${printable(details.filter(Boolean).join('; '))}`;
}
