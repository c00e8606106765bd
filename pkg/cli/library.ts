import type { Command } from 'commander';
import type { Document } from '../core-types';
import { toFailure } from '../failure';
import { readDocuments } from '../files/read';
import { readInput } from './input';
import { type PlaceOptions, withCore, withPlaceOptions } from './options';
import { clearProgress, printJson, reportFailure, showProgress } from './terminal';

export function addLibraryCommands(program: Command): void {
  const library = program.command('library').description('keep documents to check against');
  withPlaceOptions(library.command('add'))
    .description('add text, Markdown and JSONL files; returns when they are fully indexed')
    .argument('<files...>')
    .action(add);
}

async function add(files: string[], options: PlaceOptions, command: Command): Promise<void> {
  if (!options.library) command.error('error: name the library with --library DIR');
  const documents: Document[][] = [];
  for (const file of files) {
    try {
      const read = await readDocuments(file, await readInput(file));
      read.problems.forEach(reportFailure);
      documents.push(read.documents);
    } catch (error) {
      reportFailure(toFailure(error));
    }
  }
  await withCore(options, async (core) => {
    const report = await core.run('add_documents', documents.flat());
    report.refused.forEach(reportFailure);
    await core.run('index_library', null, {
      onEvent: (event) =>
        event.type === 'indexing' && showProgress('Indexing', event.done, event.total, ' passages'),
    });
    clearProgress();
    if (options.json) printJson(report);
    else
      console.log(
        `Documents: ${report.added} added, ${report.replaced} replaced, ${report.unchanged} unchanged.`,
      );
  });
}
