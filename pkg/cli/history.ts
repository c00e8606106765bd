// The commands that search the history, and record what a person made of a result.
import { Argument, type Command, Option } from 'commander';
import { join } from 'node:path';
import type {
  Entry,
  EntrySummary,
  HistoryQuery,
  JobEvent,
  Review,
  ReviewChange,
  Verdict,
} from '../core-types';
import { fail, toFailure } from '../failure';
import { recordsFolder } from '../storage/folders';
import { formatDebate } from './debate-report';
import { formatDraft } from './draft-report';
import { idOfLine, linesToKeep } from './earlier-backup';
import { readJsonLines } from './input';
import { positiveCount, verboseOption, withCore } from './options';
import { writeOutput } from './output';
import { formatPanel } from './panel-report';
import { type Detail, formatReport, rulingLines, SAID } from './report';
import { clearProgress, printable, printJson, reportFailure, showProgress } from './terminal';

const VERDICTS: Verdict[] = ['TRUE', 'FALSE', 'UNCERTAIN'];
const LINES_A_CALL = 100;

interface Options {
  json?: boolean;
}

export function addHistoryCommands(program: Command): void {
  const history = program.command('history').description('search and review earlier results');
  const command = (name: string, description: string): Command =>
    history.command(name).description(description).option('--json', 'print JSON');
  command('list [words...]', 'the entries that have these words, newest first')
    .addOption(
      new Option('--kind <kind>', 'only these').choices(['check', 'draft', 'debate', 'panel']),
    )
    .addOption(new Option('--verdict <verdict>', 'only these').choices(VERDICTS))
    .option('--decided', 'only what a person has approved, overruled or signed off')
    .option('--limit <count>', 'default: 50', positiveCount)
    .action(list);
  command('show <id>', 'an entry with its evidence as it was read')
    .addOption(verboseOption())
    .action(show);
  command('note <id> <text>', 'replace the note on an entry').action(
    (id: string, note: string, options: Options) => review({ id, note }, options),
  );
  command('approve <id>', "stand behind the machine's result").action(
    (id: string, options: Options) => review({ id, action: 'approve' }, options),
  );
  command('overrule <id>', "set your own verdict beside the machine's")
    .addArgument(new Argument('<verdict>').choices(VERDICTS))
    .requiredOption('--reason <text>', 'why')
    .action((id: string, verdict: Verdict, options: Options & { reason: string }) =>
      review({ id, action: 'overrule', verdict, reason: options.reason }, options),
    );
  command('withdraw <id>', 'take back an approval or an overruling').action(
    (id: string, options: Options) => review({ id, action: 'withdraw' }, options),
  );
  command('remove [ids...]', 'delete entries, with their cached results and traces')
    .option('--all', 'delete every entry, with the cache and the traces')
    .action(remove);
  command('backup [file]', 'write every entry to a file, or to standard output').action(backUp);
  command('restore <file>', 'add the entries of a backup').action(restore);
}

function list(words: string[], { json, ...filters }: Options & HistoryQuery): Promise<void> {
  return withCore({}, async (core) => {
    const listing = await core.run('list_history', { ...filters, words: words.join(' ') });
    if (json) printJson(listing);
    else
      console.log(
        [
          ...listing.entries.map(lineOf),
          `${listing.entries.length} of ${listing.total} shown.`,
        ].join('\n'),
      );
    for (const id of listing.damaged)
      reportFailure(
        fail(
          'storage',
          `The entry ${id} is damaged. Its file is ${join(recordsFolder(), `history.card.${id}`)}.`,
          'Restore it from a backup, or remove it.',
        ).failure,
      );
  });
}

function lineOf(entry: EntrySummary): string {
  const { id, made_at, kind, verdict, was_said, text, sourcing, review, desk } = entry;
  const { decision } = review;
  const said = (was_said && verdict && SAID[verdict]) || '';
  const decided =
    decision && (decision.overruled_to ? ` → ${decision.overruled_to}` : ', approved');
  const sources = sourcing ? `  (${printable(sourcing)})` : '';
  const state = desk && (desk.signed_off_by ? ', signed off' : `, ${desk.open} open`);
  return `${id}  ${made_at.slice(0, 10)}  ${verdict ?? kind}${said}${state ?? ''}${decided ?? ''}  ${printable(text)}${sources}`;
}

function reviewLines({ decision, note }: Review): string[] {
  return [...rulingLines(decision), ...(note ? [`Note: ${note}`] : [])].map(printable);
}

function formatEntry({ report, review, url }: Entry, detail: Detail): string {
  const body =
    'claims' in report
      ? formatReport(report, detail)
      : report.kind === 'debate'
        ? formatDebate(report, detail)
        : report.kind === 'panel'
          ? formatPanel(report, detail)
          : formatDraft(report);
  return [
    body,
    ...(url ? [`Found ${url.startsWith('file:') ? 'in' : 'on'} ${printable(url)}`] : []),
    ...reviewLines(review),
  ].join('\n\n');
}

function show(id: string, { json, verbose }: Options & Detail): Promise<void> {
  return withCore({}, async (core) => {
    const entry = await core.run('get_entry', id);
    if (json) printJson(entry);
    else console.log(formatEntry(entry, { verbose }));
  });
}

function review(change: ReviewChange, { json }: Options): Promise<void> {
  return withCore({}, async (core) => {
    const changed = await core.run('review_entry', change);
    if (json) printJson(changed);
    else console.log(reviewLines(changed).join('\n') || 'It has no note and no decision now.');
  });
}

function remove(
  ids: string[],
  { all, json }: Options & { all?: boolean },
  command: Command,
): Promise<void> {
  if (Boolean(all) === ids.length > 0) command.error('error: give ids, or --all');
  return withCore({}, async (core) => {
    let removed = 0;
    if (all) {
      removed = (await core.run('list_history', { limit: 0 })).total;
      await core.run('clear_history', null);
    }
    for (const id of ids)
      await core.run('remove_entry', id).then(
        () => removed++,
        (error: unknown) => reportFailure(toFailure(error)),
      );
    if (json) printJson({ removed });
    else console.log(`Entries: ${removed} removed.`);
  });
}

function backUp(file: string | undefined, { json }: Options): Promise<void> {
  return withCore({}, async (core) => {
    const lines: Blob[] = [];
    const ids: string[] = [];
    const onEvent = (event: JobEvent): void => {
      if (event.type !== 'exported') return;
      lines.push(new Blob([event.text]));
      ids.push(idOfLine(event.text) ?? '');
    };
    const { entries, left_out } = await core.run('back_up_history', null, { onEvent });
    const kept = await linesToKeep(file, ids, left_out);
    lines.push(new Blob(kept));
    const exported = entries + kept.length;
    if (exported === 0) {
      const message = `There is no entry to back up in ${recordsFolder()}.`;
      throw fail('input', message, 'Check that this is your records folder. Nothing was written.');
    }
    if (!(await writeOutput(file, { kind: 'backup', content: new Blob(lines) }))) return;
    if (json) printJson({ exported });
    else console.log(`Entries: ${exported} backed up.`);
  });
}

async function restore(file: string, { json }: Options): Promise<void> {
  const backup = await readJsonLines(file);
  if (!backup.trim())
    throw fail('input', `${file} holds no entry.`, 'Check that it is the right backup.');
  const lines = backup.trimEnd().split('\n');
  await withCore({}, async (core) => {
    const total = { added: 0, updated: 0, unchanged: 0 };
    for (let first = 0; first < lines.length; first += LINES_A_CALL) {
      const text = lines.slice(first, first + LINES_A_CALL).join('\n');
      const part = await core.run('restore_history', { text, first_line: first + 1 });
      part.problems.forEach(reportFailure);
      for (const key of ['added', 'updated', 'unchanged'] as const) total[key] += part[key];
      if (lines.length > LINES_A_CALL)
        showProgress('Restoring', Math.min(first + LINES_A_CALL, lines.length), lines.length);
    }
    clearProgress();
    if (json) printJson(total);
    else
      console.log(
        `Entries: ${total.added} added, ${total.updated} updated, ${total.unchanged} unchanged.`,
      );
  });
}
