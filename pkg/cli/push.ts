import type { Command } from 'commander';
import type { JobEvent, PushReport } from '../core-types';
import {
  anonymizeOption,
  type PlaceOptions,
  type PrivacyOptions,
  withPlaceOptions,
  withPrivateCore,
} from './options';
import {
  type SourceChoice,
  sourceChoice,
  type SourceOptions,
  sourceSettings,
  withSetOption,
} from './sources';
import { clearProgress, printJson, reportFailure, showProgress } from './terminal';

export function addPushCommand(library: Command): void {
  withSetOption(withPlaceOptions(library.command('push')))
    .description('copy the library into a search index, which is created if need be')
    .argument('<cluster>', 'elasticsearch or opensearch', sourceChoice)
    .addOption(anonymizeOption())
    .action(push);
}

/** Shows the events of a job that moves documents to or from a service. */
export function showTransfer(event: JobEvent): void {
  if (event.type === 'indexing') showProgress('Indexing', event.done, event.total, ' passages');
  if (event.type === 'transferring') showProgress('Transferring', event.done, event.total);
}

async function push(
  cluster: SourceChoice,
  options: PlaceOptions & PrivacyOptions & SourceOptions,
  command: Command,
): Promise<void> {
  if (!options.library) command.error('error: name the library with --library DIR');
  if (!['elasticsearch', 'opensearch'].includes(cluster.kind))
    command.error('error: a library can be pushed only to elasticsearch or opensearch');
  await withPrivateCore(options, async (core) => {
    for (const settings of await sourceSettings(core, { sources: [cluster], set: options.set })) {
      const report = await core.run('push_library', settings, { onEvent: showTransfer });
      report.failures.forEach(reportFailure);
      clearProgress();
      if (options.json) printJson(report);
      else console.log(summary(report));
    }
  });
}

function summary({ documents, passages, dropped, has_vectors, failures }: PushReport): string {
  const counts = `Documents: ${documents} pushed, ${failures.length} refused. Passages: ${passages} stored, ${dropped} dropped.`;
  return has_vectors
    ? counts
    : `${counts}\nThe index has no vectors, since the cluster lacked the k-NN plug-in. It is searched by keyword.`;
}
