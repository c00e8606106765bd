// The readable form of a draft's report: what needs her first, and the rest in brief.
import { styleText } from 'node:util';
import type {
  Citation,
  DraftFinding,
  DraftReport,
  DraftRuling,
  DraftSentence,
  WordRun,
} from '../core-types';
import { type Group, groupOf, GROUPS, inDeskOrder, openCount } from '../desk';
import { counted, withoutHeadingMarks } from '../views/format';
import { describe, printable } from './terminal';

type Style = Parameters<typeof styleText>[0];

const LOOKS: Record<Group, [sign: string, name: string, Style]> = {
  problem: ['✗', 'problem', ['red', 'bold']],
  allegation: ['?', 'unconfirmed allegation', ['blue', 'bold']],
  failed: ['!', 'check failed', ['magenta', 'bold']],
  unconfirmed: ['?', 'unconfirmed', ['blue', 'bold']],
  confirmed: ['✓', 'confirmed', ['green', 'bold']],
  not_factual: ['–', 'no fact', ['gray', 'bold']],
};
const RULINGS: Record<DraftRuling['action'], string> = {
  accept: 'Accepted',
  dismiss: 'Dismissed',
  own_check: 'Checked by a person',
};
const BRIEF_CHARACTERS = 80;

export function formatDraft(report: DraftReport, entry?: string | null): string {
  const listed = inDeskOrder(report.sentences);
  const groups = GROUPS.map((group) => {
    const own = listed.filter(({ sentence }) => groupOf(sentence) === group);
    const isBrief = group === 'confirmed' || group === 'not_factual';
    const write = isBrief ? inBrief : inFull;
    return own
      .map(({ index, sentence }) => write(sentence, index + 1))
      .join(isBrief ? '\n' : '\n\n');
  });
  const removed = report.removed.map((text) => `Removed: ${printable(text)}`);
  const warnings = report.warnings.map((warning) => `Warning: ${printable(describe(warning))}`);
  const end = [...warnings, standing(report), ...(entry ? [`In the history as ${entry}.`] : [])];
  return [totals(report), ...groups, removed.join('\n'), end.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}

function totals({ sentences, sources }: DraftReport): string {
  const counts = GROUPS.flatMap((group) => {
    const count = sentences.filter((sentence) => groupOf(sentence) === group).length;
    const [sign, name] = LOOKS[group];
    const isNoun = group === 'problem' || group === 'allegation';
    if (count === 0 && group !== 'problem') return [];
    return `${sign} ${isNoun ? counted(count, name) : `${count} ${name}`}`;
  });
  return `${counted(sentences.length, 'sentence')}, ${counted(sources.length, 'source')}: ${counts.join(' · ')}`;
}

function standing(report: DraftReport): string {
  const signed = report.sign_off;
  if (!signed) return `Not signed off. Open: ${openCount(report)}.`;
  return printable(
    `Signed off by ${signed.name} at ${signed.at.slice(0, 16).replace('T', ' ')} UTC.`,
  );
}

function styled(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

function inBrief(sentence: DraftSentence, number: number): string {
  const [sign, , style] = LOOKS[groupOf(sentence)];
  const letters = [...wordsOf(sentence)];
  const isLong = letters.length > BRIEF_CHARACTERS;
  const words = isLong ? `${letters.slice(0, BRIEF_CHARACTERS - 1).join('')}…` : letters.join('');
  const cited = sentence.findings.flatMap(({ citations }) => citations)[0];
  const notes = [
    cited && placeOf(cited),
    sentence.change && (sentence.change.was ? 'edited' : 'new'),
  ];
  const note = notes.filter(Boolean).join('; ');
  return `${styled(style, sign)} ${number}. ${words}${note && `  (${printable(note)})`}`;
}

function inFull(sentence: DraftSentence, number: number): string {
  const { findings, failure, change } = sentence;
  const [sign, name, style] = LOOKS[groupOf(sentence)];
  const lines = [
    ...(change ? [change.was ? `Was: ${change.was}` : 'New in this version.'] : []),
    ...(failure ? [describe(failure)] : []),
  ].map(printable);
  const shown = new Set<string>();
  for (const finding of findings.filter(({ outcome }) => outcome !== 'agrees'))
    lines.push(...findingLines(finding, shown));
  const badge = styled(style, `${sign} ${name.toUpperCase()}`);
  return [`${badge}  ${number}. ${wordsOf(sentence)}`, ...lines].join('\n  ');
}

/** `shown` has the quotes that the sentence's earlier findings gave. */
function findingLines(finding: DraftFinding, shown: Set<string>): string[] {
  const { kind, draft, source, message, working, difference, citations, ruling } = finding;
  const name = kind === 'meaning' ? 'Statement' : kind.charAt(0).toUpperCase() + kind.slice(1);
  const forms = source && difference.length === 0 ? `${draft} / ${source}` : '';
  const quotes = citations
    .map((cited) => [
      `│ “${quoteOf(cited)}”`,
      `│ ${placeOf(cited)}`,
      cited.link && `│ ${cited.link}`,
      cited.objection && `⚠ ${cited.objection}`,
    ])
    .filter((lines) => !shown.has(lines.join()) && shown.add(lines.join()));
  const details = [
    forms && message,
    working && `Working: ${working}`,
    ...(difference.length > 0
      ? [`Draft: ${wording(difference, 'draft')}`, `Source: ${wording(difference, 'source')}`]
      : []),
    ...quotes.flat(),
    ruling && `${RULINGS[ruling.action]} on ${ruling.at.slice(0, 10)}. ${ruling.reason}`.trim(),
  ];
  return [
    `${name}: ${forms ? styled('bold', printable(forms)) : printable(message)}`,
    ...details.flatMap((line) => (line ? `  ${printable(line)}` : [])),
  ];
}

function wording(runs: WordRun[], own: WordRun['side']): string {
  return runs
    .flatMap(({ text, side }) => (side === 'both' ? text : side === own ? `*${text}*` : []))
    .join(' ');
}

function wordsOf({ text }: DraftSentence): string {
  return withoutHeadingMarks(printable(text).trim());
}

/** A cell's value says little without its row. */
function quoteOf({ before, quote }: Citation): string {
  const row = /(?:^|\n)- (.*: )$/.exec(before)?.[1];
  return row && !/\s/.test(quote) ? row + quote : quote;
}

function placeOf({ title, source, page, place }: Citation): string {
  return [title || source, page && `page ${page}`, place].filter(Boolean).join(', ');
}
