import type { Command } from 'commander';
import { readText } from './input';
import { type CheckOptions, withCheckOptions, withCore } from './options';
import { printable, printJson } from './terminal';

export function addClaimsCommand(program: Command): void {
  withCheckOptions(program.command('claims'))
    .description('list the sentences that are worth checking, without checking them')
    .argument('<file>', 'a text, HTML, PDF or Word file, or - for standard input')
    .action(claims);
}

async function claims(file: string, options: CheckOptions): Promise<void> {
  const { text } = await readText(file, options);
  await withCore(options, async (core) => {
    const sentences = await core.run('rate_sentences', text);
    if (options.json) return printJson({ sentences });
    const worthy = sentences.filter(({ checkworthy }) => checkworthy);
    for (const sentence of worthy) console.log(printable(sentence.text));
    console.error(`Worth checking: ${worthy.length} of ${sentences.length} sentences.`);
  });
}
