// The readable form of a debate.
import type { DebateArgument, DebateReport, Score, Scorecard, Turn } from '../core-types';
import { LENSES, SIDES } from '../views/report/names';
import {
  closing,
  contradictionSection,
  indented,
  opening,
  pointLines,
  section,
} from './deliberation-report';
import type { Detail } from './report';

export function formatDebate(report: DebateReport, detail: Detail): string {
  const { turns, background, contradictions, jury, why_it_ended } = report;
  const scorecards = jury?.scorecards ?? [];
  const totals = scorecards.map(({ side, total }) => `${SIDES[side]} ${total?.value ?? 'none'}`);
  return [
    opening('Debate', report),
    ...section('Jury', jury ? [jury.reason, why_it_ended, `Scores: ${totals.join(', ')}.`] : []),
    ...section(
      'Synthesis',
      (jury?.synthesis ?? []).flatMap((point) => pointLines(point, detail)),
    ),
    ...turns.flatMap((turn) => section(headingOf(turn, report), turnLines(turn, detail))),
    ...section(
      'On the topic, for neither side',
      background.flatMap((point) => pointLines(point, detail)),
    ),
    ...contradictionSection(contradictions),
    ...(detail.verbose ? scorecards : []).flatMap((card) =>
      section(`Scores: ${SIDES[card.side]}`, scoreLines(card)),
    ),
    ...closing(report, detail),
  ].join('\n\n');
}

function headingOf({ round, side }: Turn, { mode }: DebateReport): string {
  if (mode === 'llm') return `Round ${round}: ${SIDES[side]}`;
  return `${side === 'proponent' ? 'For' : 'Against'}${round > 1 ? ', from what you added' : ''}`;
}

function turnLines(turn: Turn, detail: Detail): string[] {
  if (turn.failed) return ['! This turn was lost to a failure.'];
  return [
    ...turn.arguments.flatMap((argument) => argumentLines(argument, detail)),
    turn.arguments.length === 0 ? 'Nothing.' : '',
    ...turn.gaps.map((gap) => `Not found: ${gap}`),
    turn.concedes ? 'Concedes.' : '',
  ];
}

function argumentLines(argument: DebateArgument, detail: Detail): string[] {
  const { kind, answers, needs_source } = argument;
  const tags = [kind === 'evidence' ? '' : kind, answers ? `answers ${answers}` : ''];
  return pointLines(argument, detail, tags, needs_source);
}

function scoreLines(card: Scorecard): string[] {
  const line = (name: string, score: Score | null, sign = ''): string =>
    score ? `${name} ${sign}${score.value}: ${score.explanation}` : '';
  return [
    line('Logic', card.logic),
    line('Rebuttal strength', card.rebuttal_strength),
    line('Evidence quality', card.evidence_quality),
    line('Citation accuracy', card.citation_accuracy),
    ...card.lenses.flatMap(({ lens, score, comment }) => [
      line(LENSES[lens], score),
      ...indented([comment && `“${comment}”`]),
    ]),
    ...card.penalties.map((penalty) => line('Penalty', penalty, '−')),
    line('Total', card.total),
  ];
}
