import { Argument, type Command } from 'commander';
import { toFailure } from '../failure';
import { decodeText } from '../files/decode';
import { type JsonLine, parseJsonLines } from '../files/json-lines';
import type { Core } from '../runtime/core';
import { BATCH_TASKS, type BatchTask, rowError } from './batch-tasks';
import { readInput } from './input';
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
  const lines = parseJsonLines(decodeText(file, await readInput(file)));
  await withConfiguredCore(options, async (core) => {
    const running: Promise<object>[] = [];
    let printed = 0;
    const printNext = async (): Promise<void> => {
      printJson(await running.shift());
      showProgress('Rows', ++printed, lines.length);
    };
    for (const line of lines) {
      running.push(runLine(BATCH_TASKS[name], core, line, options));
      if (running.length === ROWS_AT_ONCE) await printNext();
    }
    while (running.length > 0) await printNext();
  });
}

async function runLine(
  task: BatchTask,
  core: Core,
  line: JsonLine,
  options: CheckOptions,
): Promise<object> {
  const id = 'row' in line ? (line.row.id ?? null) : null;
  try {
    if ('problem' in line) throw rowError(line.problem);
    return { id, ...(await task(core, line.row, options)) };
  } catch (error) {
    markFailed();
    return { id, error: `Line ${line.line}: ${describe(toFailure(error))}` };
  }
}
