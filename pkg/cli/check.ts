import type { Command } from 'commander';
import type { JobEvent } from '../core-types';
import { readText } from './input';
import {
  type CheckOptions,
  historyOption,
  requestOptions,
  withCheckOptions,
  withConfiguredCore,
} from './options';
import { formatReport } from './report';
import { clearProgress, printJson, reportFailure, reportNotice, showProgress } from './terminal';

export function addCheckCommand(program: Command): void {
  withCheckOptions(program.command('check'))
    .description('check the claims of a text')
    .argument('[file]', 'a text, HTML, PDF or Word file, or - for standard input')
    .option('--claim <text>', 'check this one claim')
    .addOption(historyOption())
    .action(check);
}

async function check(
  file: string | undefined,
  options: CheckOptions & { claim?: string },
  command: Command,
): Promise<void> {
  const { claim } = options;
  if (claim !== undefined && file !== undefined)
    command.error('error: give a file or --claim, not both');
  if (claim === undefined && file === undefined && process.stdin.isTTY) {
    command.error('error: give a file, - for standard input, or --claim');
  }
  const { date, url } = options;
  const own =
    claim === undefined
      ? await readText(file ?? '-', options)
      : { text: claim, one_claim: true, date, url };
  await withConfiguredCore(options, async (core) => {
    const request = { ...requestOptions(options), ...own, keep: options.history };
    const report = await core.run('check', request, { onEvent: progressOfClaims() });
    clearProgress();
    if (options.json) printJson(report);
    else console.log(formatReport(report));
    const failures = report.claims.flatMap((result) =>
      result.state === 'failed' ? [result.failure] : [],
    );
    new Map(failures.map((failure) => [failure.message, failure])).forEach((failure) =>
      reportFailure(failure),
    );
  });
}

function progressOfClaims(): (event: JobEvent) => void {
  let [done, total] = [0, 0];
  return (event) => {
    reportNotice(event);
    if (event.type === 'claims') total = event.claims.length;
    if (event.type === 'result' && total > 1) showProgress('Checking', ++done, total, ' claims');
  };
}
