import type { JSX } from 'preact';
import type { Contradiction, Point, Severity } from '../../core-types';
import { capitalised } from './names';
import { Section } from './parts';
import { PointLink, Standing } from './point';

const MEANINGS: Record<Severity, string> = {
  high: 'both cannot be true',
  medium: 'they point to opposite answers',
  low: 'they differ in emphasis, scope or period',
};

interface Props {
  contradictions: Contradiction[];
  points: Point[];
}

export function Contradictions({ contradictions, points }: Props): JSX.Element | null {
  if (contradictions.length === 0) return null;
  return (
    <Section heading="Contradictions">
      <ul class="contradictions">
        {contradictions.map(({ between, severity, explanation, found_by }) => (
          <li data-severity={severity}>
            <p>
              <strong>{capitalised(severity)}</strong>: {MEANINGS[severity]}
            </p>
            <div class="report-columns">
              {points
                .filter(({ id }) => between.includes(id))
                .map((point) => (
                  <div>
                    <p class="point-head">
                      <PointLink id={point.id} />
                      {point.status !== 'supported' && <Standing point={point} />}
                    </p>
                    <p class="point-statement" dir="auto">
                      {point.statement}
                    </p>
                  </div>
                ))}
            </div>
            <p class="facts" dir="auto">
              {explanation} {found_by === 'llm' && '(The LLM’s words, not audited.)'}
            </p>
          </li>
        ))}
      </ul>
    </Section>
  );
}
