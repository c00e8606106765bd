import type { JSX } from 'preact';
import type { Score, Scorecard } from '../../core-types';
import { LENSES, SIDES } from './names';
import { Section } from './parts';

const NO_TURN = 'This side had no turn in which to rebut.';

export function Scores({ scorecards }: { scorecards: Scorecard[] }): JSX.Element {
  return (
    <Section heading="Scores, out of 100">
      <div class="report-columns">
        {scorecards.map((card) => (
          <div class="speaker">
            <h4>{SIDES[card.side]}</h4>
            <dl class="scores">
              <Row name="Total" score={card.total} />
              <Row name="Logic" by="the LLM’s opinion" score={card.logic} />
              <Row
                name="Rebuttal strength"
                by="the LLM’s opinion"
                score={card.rebuttal_strength}
                missing={card.logic ? NO_TURN : undefined}
              />
              <Row name="Evidence quality" by="computed" score={card.evidence_quality} />
              <Row name="Citation accuracy" by="computed" score={card.citation_accuracy} />
              {card.lenses.map(({ lens, score, comment }) => (
                <Row name={LENSES[lens]} by="lens" score={score} comment={comment} />
              ))}
              {card.penalties.map(({ value, explanation }) => (
                <Row name="Penalty" by="computed" score={{ value: -value, explanation }} />
              ))}
            </dl>
          </div>
        ))}
      </div>
    </Section>
  );
}

interface RowProps {
  name: string;
  by?: string;
  score: Score | null;
  comment?: string;
  /** Why there is no score. */
  missing?: string;
}

function Row({ name, by, score, comment, missing }: RowProps): JSX.Element {
  return (
    <div>
      <dt>
        {name} <span class="facts">{by}</span>
      </dt>
      <dd class="score-value">{score ? String(score.value).replace('-', '−') : 'None'}</dd>
      <dd class="facts">
        {score?.explanation ?? missing ?? 'The jury could not be asked.'}{' '}
        {comment && (
          <>
            Its comment, not audited: <q dir="auto">{comment}</q>
          </>
        )}
      </dd>
    </div>
  );
}
