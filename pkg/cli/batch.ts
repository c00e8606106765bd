import { Argument, type Command } from 'commander';
import { toFailure } from '../failure';
import { type JsonLine, parseJsonLines } from '../files/json-lines';
import type { Core } from '../runtime/core';
import { BATCH_TASKS, type BatchTask, rowError } from './batch-tasks';
import { readJsonLines } from './input';
import { type CheckOptions, modeOption, withCheckOptions, withConfiguredCore } from './options';
import { describe, markFailed, printJson, showProgress } from './terminal';

// Enough to keep both model workers busy.
const ROWS_AT_ONCE = 3;

export function addBatchCommand(program: Command): void {
  withCheckOptions(program.command('batch'))
    .description('run a task on each line of a JSONL file, and print one JSON line for each')
    .addArgument(new Argument('<task>').choices(Object.keys(BATCH_TASKS)))
    .argument('<file>', 'a JSONL file, or - for standard input')
    .addOption(modeOption())
    .action(batch);
}

async function batch(
  name: keyof typeof BATCH_TASKS,
  file: string,
  options: CheckOptions,
  command: Command,
): Promise<void> {
  if (name === 'search' && !options.library)
    command.error('error: name the library with --library DIR');
  // The other tasks call no judge, so none is chosen or offered.
  const judge = name === 'check' || name === 'audit' ? options.judge : false;
  await withConfiguredCore({ ...options, judge }, async (core) => {
    for await (const result of runRows<object>(file, BATCH_TASKS[name], core, options))
      printJson(result);
  });
}

type RowResult<Output> = { id: unknown } & (Output | { error: string });

/** The result of each line, in order. A line that fails stops no other, and sets the exit code. */
export async function* runRows<Output>(
  file: string,
  task: BatchTask<Output>,
  core: Core,
  options: CheckOptions,
): AsyncGenerator<RowResult<Output>> {
  const lines = parseJsonLines(await readJsonLines(file));
  const run = async (line: JsonLine): Promise<RowResult<Output>> => {
    const id = 'row' in line ? (line.row.id ?? null) : null;
    try {
      if ('problem' in line) throw rowError(line.problem);
      return { id, ...(await task(core, line.row, options)) };
    } catch (error) {
      markFailed();
      return { id, error: `Line ${line.line}: ${describe(toFailure(error))}` };
    }
  };
  const running = lines.slice(0, ROWS_AT_ONCE).map(run);
  for (let done = 1, first = running.shift(); first; done++, first = running.shift()) {
    yield await first;
    showProgress('Rows', done, lines.length);
    const next = lines[done + ROWS_AT_ONCE - 1];
    if (next) running.push(run(next));
  }
}
