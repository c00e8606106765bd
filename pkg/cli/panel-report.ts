// The readable form of a panel.
import type { Faithfulness, PanelReport, Point, Tally, Testimony } from '../core-types';
import { EXPERTS } from '../views/report/names';
import { closing, contradictionSection, opening, pointLines, section } from './deliberation-report';
import type { Detail } from './report';

export function formatPanel(report: PanelReport, detail: Detail): string {
  const { experts, briefing, contradictions, faithfulness } = report;
  const lines = (points: Point[] = []): string[] =>
    points.flatMap((point) => pointLines(point, detail));
  return [
    opening('Panel', report),
    ...section('The answer', lines(briefing?.answer)),
    ...section('Briefing', lines(briefing?.findings)),
    ...section('Where the experts disagree', lines(briefing?.disagreements)),
    ...section('Open questions', briefing?.open_questions ?? []),
    ...experts.flatMap((one) => section(EXPERTS[one.seat.expert], testimonyLines(one, detail))),
    ...contradictionSection(contradictions),
    ...section('Faithfulness', faithfulness ? faithfulnessLines(faithfulness, detail) : []),
    ...closing(report, detail),
  ].join('\n\n');
}

function testimonyLines(testimony: Testimony, detail: Detail): string[] {
  const { failed, perspective, confidence, claims, uncertainties } = testimony;
  if (failed) return ["! This expert's work was lost to a failure."];
  return [
    perspective &&
      `Its view (not audited${confidence ? `, ${confidence} confidence` : ''}): ${perspective}`,
    ...claims.flatMap((claim) => pointLines(claim, detail)),
    claims.length === 0 ? 'No claims.' : '',
    ...uncertainties.map((doubt) => `Unsure: ${doubt}`),
    ...testimony.follow_up_questions.map((question) => `Ask next: ${question}`),
  ];
}

function faithfulnessLines(
  { overall, by_confidence }: Faithfulness,
  { verbose }: Detail,
): string[] {
  const percent = ({ rate }: Tally): string => (rate === null ? '–' : `${Math.round(100 * rate)}%`);
  const row = (tally: Tally): string =>
    `Stated with ${tally.confidence} confidence: ${percent(tally)} (${tally.supported} supported, ${tally.weak} weak, ${tally.unsupported} unsupported, ${tally.missing} missing)`;
  if (overall.claims === 0) return [];
  return [
    `${percent(overall)}: ${overall.supported} of ${overall.claims} claims passed the audit.`,
    ...by_confidence.filter(({ claims }) => verbose && claims > 0).map(row),
  ];
}
