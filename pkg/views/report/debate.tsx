import type { JSX } from 'preact';
import type { DebateReport, JuryFinding, Mode, Turn } from '../../core-types';
import { Contradictions } from './contradictions';
import { QUOTED_SIDES, SIDES } from './names';
import { Notes, Section } from './parts';
import { Points } from './point';
import { Scores } from './scores';

export function DebateView({ report }: { report: DebateReport }): JSX.Element {
  const { turns, mode, background, contradictions, jury, why_it_ended } = report;
  return (
    <>
      {jury && <Outcome jury={jury} ending={why_it_ended} />}
      {jury && jury.synthesis.length > 0 && (
        <Section heading="Synthesis">
          <Points points={jury.synthesis} />
        </Section>
      )}
      <Rounds turns={turns} mode={mode} />
      {background.length > 0 && (
        <Section heading="On the topic, for neither side">
          <Points points={background} />
        </Section>
      )}
      <Contradictions
        contradictions={contradictions}
        points={[...turns.flatMap((turn) => turn.arguments), ...background]}
      />
      {jury && <Scores scorecards={jury.scorecards} />}
    </>
  );
}

function Outcome({ jury, ending }: { jury: JuryFinding; ending: string }): JSX.Element {
  return (
    <section class="report-outcome">
      <h3>{jury.winner ? `The ${SIDES[jury.winner].toLowerCase()} wins` : 'No winner'}</h3>
      <p>{jury.reason}</p>
      <p class="facts">{ending}</p>
    </section>
  );
}

export function Rounds({ turns, mode }: { turns: Turn[]; mode: Mode }): JSX.Element {
  const headingOf = (round: number): string =>
    mode === 'llm' ? `Round ${round}` : round === 1 ? 'The quotes' : 'From what you added';
  return (
    <>
      {[...new Set(turns.map(({ round }) => round))].map((round) => (
        <Section key={round} heading={headingOf(round)}>
          <div class="report-columns">
            {turns
              .filter((turn) => turn.round === round)
              .map((turn) => (
                <TurnView key={turn.side} turn={turn} mode={mode} />
              ))}
          </div>
        </Section>
      ))}
    </>
  );
}

function TurnView({ turn, mode }: { turn: Turn; mode: Mode }): JSX.Element {
  const isSpoken = mode === 'llm';
  return (
    <div class="speaker">
      <h4>{(isSpoken ? SIDES : QUOTED_SIDES)[turn.side]}</h4>
      {turn.failed && <p class="caution">This turn was lost to a failure.</p>}
      {turn.arguments.length > 0 && <Points points={turn.arguments} />}
      {turn.arguments.length === 0 && !turn.failed && (
        <p class="report-blank">{isSpoken ? 'No new argument.' : 'No quote takes this side.'}</p>
      )}
      <Notes heading="Looked for and did not find (not audited)" items={turn.gaps} />
      {turn.concedes && <strong>Concedes.</strong>}
    </div>
  );
}
