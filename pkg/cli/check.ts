import type { Command } from 'commander';
import type { CheckRequest, Claim, ClaimResult, JobEvent, Report } from '../core-types';
import { fail } from '../failure';
import type { Core } from '../runtime/core';
import { readText } from './input';
import { interruptibly } from './interruption';
import {
  type CheckOptions,
  historyOption,
  requestOptions,
  verboseOption,
  withCheckOptions,
  withConfiguredCore,
} from './options';
import { type Detail, formatReport } from './report';
import { clearProgress, printJson, reportFailure, reportNotice, showProgress } from './terminal';

export function addCheckCommand(program: Command): void {
  withCheckOptions(program.command('check'))
    .description('check the claims of a text')
    .argument('[file]', 'a text, HTML, PDF or Word file, or - for standard input')
    .option('--claim <text>', 'check this one claim')
    .addOption(historyOption())
    .addOption(verboseOption())
    .action(check);
}

async function check(
  file: string | undefined,
  options: CheckOptions & Detail & { claim?: string },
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
    const report = await checkUntilStopped(core, request, options);
    clearProgress();
    if (options.json) printJson(report);
    else if (report.claims.length > 0 || !process.exitCode)
      console.log(formatReport(report, options));
    const failures = report.claims.flatMap((result) =>
      result.state === 'failed' && result.failure.kind !== 'cancelled' ? [result.failure] : [],
    );
    new Map(failures.map((failure) => [failure.message, failure])).forEach((failure) =>
      reportFailure(failure),
    );
    // A script is not kept waiting for the rest of the judge. Its download resumes on the next run.
    if (process.stderr.isTTY && report.claims.some(lackedTheJudge))
      await core.run('prepare_models', null).catch(() => undefined);
  });
}

function lackedTheJudge(result: ClaimResult): boolean {
  return result.state === 'checked' && result.trail.case?.lacked_the_judge === true;
}

/** After Ctrl-C, the report has the finished claims. For a program, it lists the others too. */
function checkUntilStopped(
  core: Core,
  request: CheckRequest,
  { json }: CheckOptions,
): Promise<Report> {
  let claims: Claim[] = [];
  const results = new Map<number, ClaimResult>();
  const onEvent = (event: JobEvent): void => {
    reportNotice(event);
    if (event.type === 'claims') claims = event.claims;
    if (event.type !== 'result') return;
    results.set(event.index, event.result);
    if (claims.length > 1) showProgress('Checking', results.size, claims.length, ' claims');
  };
  return interruptibly((signal) =>
    core.run('check', request, { onEvent, signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      const message = `Stopped after ${results.size} of ${claims.length} claims.`;
      const { failure } = fail('cancelled', message, 'Run it again to check the rest.');
      reportFailure(failure);
      const unfinished = (claim: Claim): ClaimResult[] =>
        json ? [{ ...claim, state: 'failed', failure }] : [];
      const all = claims.flatMap((claim, index) => results.get(index) ?? unfinished(claim));
      return core.run('report_of', all);
    }),
  );
}
