// The commands that take a finished report: export and verify.
import { type Command, Option } from 'commander';
import { existsSync } from 'node:fs';
import type { ExportFormat, JudgeSize, Remark, ReportExport, Verification } from '../core-types';
import { fail } from '../failure';
import { MEGABYTE, refuseOversized } from '../files/content';
import { contentOf } from '../files/content-of';
import { readDraft, requireOriginal } from '../files/draft';
import { parseRow } from '../files/json-lines';
import { counted } from '../views/format';
import { readInput, readPlainText } from './input';
import { judgeOption, usualJudge } from './judge';
import { fetchLanguagesIfAsked, type LanguageOptions } from './languages';
import {
  type PlaceOptions,
  type PrivacyOptions,
  anonymizeOption,
  withCore,
  withPlaceOptions,
  withPrivateCore,
} from './options';
import { writeOutput } from './output';
import { webAddress } from './sources';
import { markFailed, printable, printJson } from './terminal';

/** The engine holds a report whole, at several times its size. */
const MAX_REPORT_BYTES = 100 * MEGABYTE;
const FORMATS: ExportFormat[] = [
  'markdown',
  'html',
  'json',
  'csv',
  'ris',
  'bibtex',
  'claim-review',
  'text',
  'docx',
];

interface ExportOptions extends PlaceOptions, PrivacyOptions {
  format: ExportFormat;
  output?: string;
  includePrivate?: boolean;
  notes: boolean;
  pseudonyms?: boolean;
  organisation?: string;
  reviewUrl?: string;
  original?: string;
}

export function addReportCommands(program: Command): void {
  withPlaceOptions(program.command('export'))
    .description('write reports in another format')
    .argument('<reports...>', 'files that --json printed, or ids from the history')
    .addOption(new Option('--format <format>').choices(FORMATS).default('markdown'))
    .option('--output <file>', 'default: standard output')
    .option(
      '--include-private',
      'agree that it holds text from your library or other private texts',
    )
    .option('--no-notes', 'leave out your notes, and the reasons for your rulings')
    .option('--pseudonyms', 'replace the protected names')
    .addOption(anonymizeOption().implies({ pseudonyms: true }))
    .option('--organisation <name>', "claim-review: the fact check's author")
    .option('--review-url <url>', 'claim-review: where the fact check is published', webAddress)
    .option('--original <file>', 'docx: the Word file that was checked, if the history lacks it')
    .action(exportReports);
  withPlaceOptions(program.command('verify'))
    .description('audit a report again, from the report alone')
    .argument(
      '<file>',
      'what check, draft, debate or panel printed with --json, a JSON export, or - for standard input',
    )
    .addOption(judgeOption())
    .option('--other-languages', 'get the models for a report in another language')
    .action(verify);
}

async function readReport(file: string): Promise<unknown> {
  const text = await readPlainText(file);
  const name = file === '-' ? 'Standard input' : file;
  refuseOversized(name, Buffer.byteLength(text), MAX_REPORT_BYTES);
  const read = parseRow(text);
  if ('row' in read) return read.row;
  const nextStep = 'Give what check, draft, debate or panel printed with --json.';
  throw fail('input', `${name} ${read.problem}.`, nextStep);
}

async function exportReports(
  names: string[],
  options: ExportOptions,
  command: Command,
): Promise<void> {
  const { format, output, original } = options;
  if (original && format !== 'docx') command.error('error: --original needs --format docx');
  if (format === 'docx' && (output ?? '-') === '-' && process.stdout.isTTY)
    command.error('error: --format docx needs --output');
  const isId = (name: string): boolean => /^[0-9a-f]+$/.test(name) && !existsSync(name);
  const reports = await Promise.all(names.filter((name) => !isId(name)).map(readReport));
  await withPrivateCore(options, async (core) => {
    const given = original ? { name: original, bytes: await readInput(original) } : undefined;
    const draft = given && (await readDraft(given, (file) => core.readFile(file)));
    const { file, private_sources } = await core.run('export_reports', {
      format,
      word_file: draft?.wordFile,
      ids: names.filter(isId),
      reports: reports as ReportExport['reports'],
      include_private: options.includePrivate,
      without_notes: !options.notes,
      anonymize: options.pseudonyms,
      imprint: { organisation: options.organisation, url: options.reviewUrl },
    });
    if (!file) {
      const cause = `Nothing was written, because the export would hold private text from: ${private_sources.join('; ')}.`;
      const nextStep =
        'Add --include-private if that may leave your hands. --no-notes leaves out what you wrote.';
      throw fail('input', cause, nextStep);
    }
    if (given && draft) requireOriginal(given.name, draft, file);
    await writeOutput(output, { kind: format, content: new Blob([await contentOf(file)]) });
  });
}

async function verify(
  file: string,
  options: PlaceOptions & LanguageOptions & { judge?: JudgeSize },
): Promise<void> {
  const report = await readReport(file);
  await withCore({ modelsFrom: options.modelsFrom }, async (core) => {
    const judge = options.judge ?? (await usualJudge(core, options.modelsFrom)).size;
    await core.run('configure', { use_library: false, sources: [], use_judge: true, judge });
    await fetchLanguagesIfAsked(core, options);
    const verification = await core.run('verify', { report });
    if (options.json) printJson(verification);
    else console.log(formatVerification(verification));
    if (!verification.passed) markFailed();
  });
}

function formatVerification({
  passed,
  quotes,
  readings,
  conclusions,
  unrepeated,
  faults,
  not_repeatable,
  unchecked,
}: Verification): string {
  const section = (heading: string, remarks: Remark[]): string[] =>
    remarks.length === 0
      ? []
      : [
          [
            heading,
            ...remarks.map(({ about, text }) => `  ${printable(about)}\n    ${printable(text)}`),
          ].join('\n'),
        ];
  const fit =
    unrepeated === 0
      ? '✓ The report fits its evidence.'
      : `⚠ No fault was found, but ${unrepeated} of ${counted(conclusions, 'conclusion')} could not be repeated.`;
  const outcome = passed ? fit : `✗ The report has ${counted(faults.length, 'fault')}.`;
  return [
    `${outcome} ${counted(quotes, 'quote')} found again, and ${counted(readings, 'reading')} audited again.`,
    ...section('Faults', faults),
    ['Not checked', ...unchecked.map(({ what }) => `  ${what}`)].join('\n'),
    ...section('Not repeatable', not_repeatable),
  ].join('\n\n');
}
