// What the readable forms of a debate and of a panel share.
import type { Citation, Contradiction, DebateReport, PanelReport, Point } from '../core-types';
import { counted } from '../views/format';
import { isQuoted, shownStatement } from '../views/report/quoted';
import { type Detail, formatDisclosure, sourceLines } from './report';
import { describe, printable } from './terminal';

type Report = DebateReport | PanelReport;

/** A heading over indented lines, or nothing if there are no lines. */
export function section(heading: string, lines: string[]): string[] {
  const kept = lines.filter(Boolean);
  return kept.length === 0 ? [] : [[heading, ...indented(kept)].map(safe).join('\n')];
}

export function indented(lines: string[]): string[] {
  return lines.filter(Boolean).map((line) => `  ${line}`);
}

/** Keeps the indent, which `printable` would fold. */
function safe(line: string): string {
  const words = line.trimStart();
  return ' '.repeat(line.length - words.length) + printable(words);
}

export function opening(title: string, { text, notice, caveats = [], coverage }: Report): string {
  const thin = coverage.is_thin ? `⚠ Coverage is thin. ${coverage.notes.join(' ')}` : '';
  return [`${title}: ${text}`, notice ?? '', ...caveats.map((it) => `• ${it}`), thin]
    .filter(Boolean)
    .map(printable)
    .join('\n');
}

/** `needsSource` is false for a probe, which is not marked as having passed or failed. */
export function pointLines(
  point: Point,
  detail: Detail,
  tags: string[] = [],
  needsSource = true,
): string[] {
  const { id, statement, reasoning, confidence, status, citations } = point;
  const sign = status === 'supported' ? '✓' : needsSource ? '⚠' : '?';
  const notes = [...tags, confidence && `${confidence} confidence`].filter(Boolean).join(', ');
  const isQuotation = isQuoted(point);
  const isUnaudited = citations.some(({ decided_by }) => decided_by === 'nobody');
  return [
    `${sign} ${id}${notes && ` (${notes})`}: ${isQuotation ? `“${statement}”` : shownStatement(point)}`,
    ...indented([
      reasoning,
      ...citations.flatMap((citation) => citationLines(citation, isQuotation, detail)),
      needsSource && point.objection
        ? `⚠ ${isUnaudited ? 'not audited' : status}: ${point.objection}`
        : '',
    ]),
  ];
}

function citationLines(citation: Citation, isQuotation: boolean, detail: Detail): string[] {
  const { quote, verbatim } = citation;
  const label = verbatim ? '' : 'Not in the source: ';
  return [isQuotation || !quote ? '' : `│ ${label}“${quote}”`, ...sourceLines(citation, detail)];
}

export function contradictionSection(contradictions: Contradiction[]): string[] {
  const line = ({ between, severity, explanation, found_by }: Contradiction): string =>
    `${severity}: ${between.join(' and ')}. ${explanation}${found_by === 'llm' ? ' (says the LLM)' : ''}`;
  return section('Contradictions', contradictions.map(line));
}

export function closing(report: Report, { verbose }: Detail): string[] {
  const { as_of, searches, searched, model, audit_model, used_judge, llm_calls } = report;
  const auditors = [used_judge && 'the on-device judge', audit_model].filter(Boolean).join(' and ');
  const working = [
    `Searches: ${searches.length}, in ${searched.join(', ')}.`,
    `Citations audited by code and ${auditors}.`,
  ];
  return [
    ...section(
      'What failed',
      report.setbacks.map(({ during, failure }) => `${during}: ${describe(failure)}`),
    ),
    ...(verbose ? formatDisclosure(report.disclosure) : []),
    ...section('How this was made', [
      `Read as of ${as_of}.`,
      model ? `Written by ${model}, in ${counted(llm_calls, 'call')}.` : '',
      ...(verbose ? working : []),
      report.entry ? `In the history as ${report.entry}.` : '',
    ]),
  ];
}
