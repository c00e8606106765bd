// The readable form of a report.
import { styleText } from 'node:util';
import type {
  Citation,
  ClaimResult,
  Decision,
  Disclosure,
  Excerpt,
  Finding,
  Report,
  SourceProfile,
  Verdict,
} from '../core-types';
import { sourceNotes } from '../views/source-notes';
import { describe, NEXT_STEPS, printable } from './terminal';

const LOOKS = {
  TRUE: ['✓', 'green'],
  FALSE: ['✗', 'red'],
  UNCERTAIN: ['?', 'blue'],
  'NOT CHECKABLE': ['–', 'gray'],
  'CHECK FAILED': ['!', 'magenta'],
} as const;

export const SAID: Partial<Record<Verdict, string>> = {
  TRUE: ' · was said',
  FALSE: ' · said otherwise',
};

function labelOf(result: ClaimResult): keyof typeof LOOKS {
  if (result.state === 'checked') return result.verdict;
  return result.state === 'failed' ? 'CHECK FAILED' : 'NOT CHECKABLE';
}

export interface Detail {
  /** Also the working: who decided, the audit's steps, the weights and the searches. */
  verbose?: boolean;
}

export function formatReport({ claims, disclosure }: Report, detail: Detail): string {
  return [
    ...claims.map((result) => formatResult(result, detail)),
    ...formatTotals(claims),
    ...(detail.verbose ? formatDisclosure(disclosure) : []),
  ].join('\n\n');
}

export function formatDisclosure({ summary }: Disclosure): string[] {
  return summary.length > 0 ? [['Disclosure', ...summary.map(printable)].join('\n  ')] : [];
}

/** Where a quote is from, and what is known of that source. */
export function sourceLines(excerpt: Excerpt | Citation, { verbose }: Detail): string[] {
  const { title, source, date, page, place, link, profile, is_snippet, read_at } = excerpt;
  const reading = [is_snippet && 'a search snippet', read_at && `read on ${read_at.slice(0, 10)}`];
  const credit = [title, source, date, page && `page ${page}`, place, ...reading]
    .filter(Boolean)
    .join(', ');
  const notes = profile && (verbose ? knownFacts(profile) : sourceNotes(profile));
  const steps = verbose && 'steps' in excerpt ? excerpt.steps : [];
  const audit = steps.map(({ step, passed, note }) => `${passed ? '✓' : '✗'} ${step}: ${note}`);
  return [credit, link, notes?.join(' · '), ...audit].filter(Boolean).map((line) => `│ ${line}`);
}

function knownFacts({ facts }: SourceProfile): string[] {
  return facts.flatMap(({ label, value, from }) => (value ? `${label}: ${value} [${from}]` : []));
}

function formatResult(result: ClaimResult, detail: Detail): string {
  const label = labelOf(result);
  const [sign, colour] = LOOKS[label];
  const said = result.state === 'checked' && result.was_said ? (SAID[result.verdict] ?? '') : '';
  const inColour = process.stdout.isTTY && process.stdout.hasColors();
  const badge = inColour
    ? styleText([colour, 'bold'], `${sign} ${label}${said}`)
    : `${sign} ${label}${said}`;
  const details =
    result.state === 'checked'
      ? findingLines(result, detail)
      : result.state === 'failed'
        ? [describe(result.failure)]
        : [result.reason, (result.remedy && NEXT_STEPS[result.remedy.type]) ?? []].flat();
  return [
    `${badge}  ${printable(result.text)}`,
    ...[
      ...rulingLines(result.ruling),
      ...details,
      ...(result.entry ? [`In the history as ${result.entry}.`] : []),
    ].map((line) => `  ${printable(line)}`),
  ].join('\n');
}

export function rulingLines(ruling?: Decision | null): string[] {
  if (!ruling) return [];
  const what = ruling.overruled_to ? `Overruled to ${ruling.overruled_to}` : 'Approved';
  return [`${what} on ${ruling.at.slice(0, 10)}. ${ruling.reason}`.trim()];
}

function formatTotals(results: ClaimResult[]): string[] {
  if (results.length === 0) return ['The text has no claim that is worth checking.'];
  if (results.length === 1) return [];
  const counts = Object.keys(LOOKS)
    .map((label) => [results.filter((result) => labelOf(result) === label).length, label] as const)
    .filter(([count]) => count > 0);
  return [`${results.length} claims: ${counts.map((count) => count.join(' ')).join(', ')}`];
}

function findingLines(finding: Finding, detail: Detail): string[] {
  const isVerdict = finding.verdict !== 'UNCERTAIN';
  const nearest = isVerdict || finding.citations.length > 0 ? [] : finding.nearest.slice(0, 1);
  return [
    finding.reason,
    ...(finding.remarks ?? []),
    ...finding.citations.flatMap((citation) => citationLines(citation, detail)),
    finding.sourcing ? `${finding.sourcing}.` : '',
    ...nearest.flatMap((excerpt) => excerptLines('Nearest passage: ', excerpt, detail)),
    ...correctionLines(finding),
    ...finding.warnings.map((warning) => `Warning: ${describe(warning)}`),
    finding.next_step ? `Next: ${finding.next_step}` : '',
    ...(detail.verbose ? workingLines(finding) : []),
    finding.cached
      ? `This result is from ${finding.checked_at.slice(0, 16).replace('T', ' ')} UTC. Use --no-cache to check again.`
      : '',
  ].filter(Boolean);
}

function workingLines({ decided_by, weighing, trail }: Finding): string[] {
  return [
    `Decided by ${decided_by}.`,
    weighing.join(' '),
    ...trail.queries.map((query) => `Searched for “${query}”`),
    ...trail.rejected.map(({ excerpt, why }) => `Set aside: “${excerpt.quote}” ${why}`),
  ];
}

function correctionLines({ correction }: Finding): string[] {
  if (!correction) return [];
  const holds = correction.citations.some(({ status }) => status === 'supported');
  const objection = correction.citations.find(({ objection }) => objection)?.objection;
  return [
    holds
      ? `Correction: ${correction.text}`
      : `⚠ A correction failed the audit: ${correction.text} ${objection}`,
  ];
}

function citationLines(citation: Citation, detail: Detail): string[] {
  const objection = citation.objection ? `⚠ ${citation.status}: ${citation.objection}` : '';
  return [...excerptLines('', citation, detail), objection];
}

function excerptLines(label: string, excerpt: Excerpt, detail: Detail): string[] {
  return [`│ ${label}“${excerpt.quote}”`, ...sourceLines(excerpt, detail)];
}
