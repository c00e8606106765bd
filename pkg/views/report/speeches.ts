// A report as it is read aloud. A listener cannot see a warning sign, so each is spoken.
import type { DebateArgument, DebateReport, PanelReport, Point } from '../../core-types';
import type { Deliberation } from '../record';
import { EXPERTS, QUOTED_SIDES, SIDES } from './names';
import { standingOf } from './point';

interface Speech {
  speaker: string;
  text: string;
}

const NARRATOR = 'Narrator';

export function speechesOf(report: Deliberation): Speech[] {
  const { text, notice, caveats = [], coverage, setbacks } = report;
  return [
    ...said(NARRATOR, text, notice, ...caveats),
    ...said(NARRATOR, coverage.is_thin && 'Coverage is thin.', ...coverage.notes),
    ...said(NARRATOR, setbacks.length > 0 && 'Part of the work failed.'),
    ...(report.kind === 'debate' ? ofDebate(report) : ofPanel(report)),
  ];
}

function said(speaker: string, ...texts: (string | false | null | undefined)[]): Speech[] {
  return texts.flatMap((text) => (text ? [{ speaker, text }] : []));
}

function ofPoints(speaker: string, heading: string, points: (Point | DebateArgument)[]): Speech[] {
  const ofPoint = (point: Point): Speech[] => {
    const source = point.citations.find(({ status }) => status === 'supported');
    return [
      ...said(
        speaker,
        point.statement,
        point.reasoning,
        source?.title && `Source: ${source.title}.`,
      ),
      ...said(
        NARRATOR,
        standingOf(point).isFault && `That did not pass the audit. ${point.objection ?? ''}`,
      ),
    ];
  };
  return points.length === 0 ? [] : [...said(NARRATOR, heading), ...points.flatMap(ofPoint)];
}

function ofDebate({ mode, turns, background, jury }: DebateReport): Speech[] {
  return [
    ...turns.flatMap(({ round, side, arguments: points }) => {
      const heading = mode === 'llm' ? `Round ${round}. ${SIDES[side]}.` : `${QUOTED_SIDES[side]}.`;
      return ofPoints(side, heading, points);
    }),
    ...ofPoints(NARRATOR, 'For neither side.', background),
    ...said('jury', jury?.reason),
    ...ofPoints('jury', 'The synthesis.', jury?.synthesis ?? []),
  ];
}

function ofPanel({ briefing, experts, contradictions }: PanelReport): Speech[] {
  return [
    ...ofPoints('synthesiser', 'The answer.', briefing?.answer ?? []),
    ...ofPoints('synthesiser', 'The briefing.', briefing?.findings ?? []),
    ...ofPoints('synthesiser', 'Where the experts disagree.', briefing?.disagreements ?? []),
    ...experts.flatMap(({ seat: { expert }, claims }) =>
      ofPoints(expert, `${EXPERTS[expert]}.`, claims),
    ),
    ...said(
      NARRATOR,
      ...contradictions.map(({ explanation }) => `A contradiction. ${explanation}`),
    ),
  ];
}
