// The commands that show what each job did.
import type { Command } from 'commander';
import type { JobSummary, Span, Totals } from '../core-types';
import { fail } from '../failure';
import { counted } from '../views/format';
import { calendarDate, withCore } from './options';
import { printable, printJson } from './terminal';

interface Options {
  json?: boolean;
  day?: string;
}

export function addTraceCommands(program: Command): void {
  const trace = program.command('trace').description('see what each job did');
  trace
    .command('list')
    .description("totals by day, and one day's jobs")
    .option('--day <YYYY-MM-DD>', 'default: the latest', calendarDate)
    .option('--json', 'print JSON')
    .action(list);
  trace
    .command('show <id>')
    .description("a job's stages, searches and LLM calls")
    .option('--json', 'print JSON')
    .action(show);
  trace
    .command('clear')
    .description('delete every trace')
    .action(() => withCore({}, async (core) => void (await core.run('clear_traces', null))));
}

function list({ day, json }: Options): Promise<void> {
  return withCore({}, async (core) => {
    const listing = await core.run('list_traces', day ?? null);
    if (json) return printJson(listing);
    const days = listing.days.map(
      ({ day, totals }) => `${day}  ${counted(totals.jobs, 'job')}, ${formatTotals(totals)}`,
    );
    console.log(
      [days.join('\n'), listing.jobs.map(formatJob).join('\n')].join('\n\n').trim() ||
        'There is no trace yet.',
    );
  });
}

function show(id: string, { json }: Options): Promise<void> {
  return withCore({}, async (core) => {
    const trace = await core.run('get_trace', id);
    if (!trace)
      throw fail('input', `There is no trace ${id}.`, 'Run "plumbline trace list" to see the ids.');
    if (json) return printJson(trace);
    const start = Date.parse(trace.job.started);
    const rest =
      trace.spans_left_out > 0 ? [`${counted(trace.spans_left_out, 'later step')} not kept.`] : [];
    const spans = trace.spans.map((span) => formatSpan(span, start));
    console.log(
      [formatJob(trace.job), formatTotals(trace.job.totals), '', ...spans, ...rest].join('\n'),
    );
  });
}

function formatTotals(totals: Totals): string {
  return [
    `${(totals.milliseconds / 1000).toFixed(1)} s`,
    `${counted(totals.llm_calls, 'LLM call')} (${totals.input_tokens} tokens in, ${totals.output_tokens} out)`,
    `${totals.searches} ${totals.searches === 1 ? 'search' : 'searches'}`,
    counted(totals.cache_hits, 'cache hit'),
    counted(totals.errors, 'error'),
  ].join(', ');
}

function formatJob({ id, started, task, subject, failure, totals }: JobSummary): string {
  const about = [subject, failure && `! ${failure.message}`].filter(Boolean).join('  ');
  return `${id.slice(0, 8)}  ${started.slice(11, 19)} UTC  ${task}  ${totals.milliseconds} ms  ${printable(about)}`.trimEnd();
}

function formatSpan(
  { kind, name, subject, started, milliseconds, failure, exchange }: Span,
  start: number,
): string {
  const times = `${`+${Date.parse(started) - start}`.padStart(7)} ${`${milliseconds} ms`.padStart(9)}`;
  const details = [
    failure && `! ${failure.message}`,
    exchange &&
      `Tokens: ${exchange.input_tokens ?? 'unknown'} in, ${exchange.output_tokens ?? 'unknown'} out`,
    exchange && `Prompt: ${exchange.prompt}`,
    exchange && `Reply: ${exchange.reply}`,
  ].flatMap((line) => (line ? [`${' '.repeat(times.length)}    ${printable(line)}`] : []));
  return [
    `${times}  ${printable(`${kind.replace('_', ' ')}: ${name} ${subject ?? ''}`)}`.trimEnd(),
    ...details,
  ].join('\n');
}
