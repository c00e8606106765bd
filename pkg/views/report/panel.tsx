import type { JSX } from 'preact';
import type { Faithfulness, PanelReport, Tally, Testimony } from '../../core-types';
import { counted } from '../format';
import { Contradictions } from './contradictions';
import { capitalised, EXPERTS } from './names';
import { Notes, Section } from './parts';
import { Points } from './point';

const COLUMNS = ['supported', 'weak', 'unsupported', 'missing'] as const;

export function PanelView({ report }: { report: PanelReport }): JSX.Element {
  const { mode, briefing, experts, contradictions, faithfulness } = report;
  return (
    <>
      {briefing?.answer && briefing.answer.length > 0 && (
        <Section heading="The answer">
          <Points points={briefing.answer} />
        </Section>
      )}
      {mode === 'llm' && (
        <Section heading="Briefing">
          {briefing?.findings.length ? (
            <Points points={briefing.findings} />
          ) : (
            <p class="report-blank">
              No further findings were written up. The experts’ own work is below.
            </p>
          )}
          <Notes heading="Open questions (not audited)" items={briefing?.open_questions ?? []} />
        </Section>
      )}
      {briefing && briefing.disagreements.length > 0 && (
        <Section heading="Where the experts disagree">
          <Points points={briefing.disagreements} />
        </Section>
      )}
      <Contradictions
        contradictions={contradictions}
        points={experts.flatMap(({ claims }) => claims)}
      />
      {faithfulness && faithfulness.overall.claims > 0 && <FaithfulnessView {...faithfulness} />}
      <Experts experts={experts} />
      {experts.length === 0 && <p class="report-blank">No passage touches any expert’s field.</p>}
    </>
  );
}

export function Experts({ experts }: { experts: Testimony[] }): JSX.Element | null {
  if (experts.length === 0) return null;
  return (
    <Section heading="The experts">
      {experts.map((testimony) => (
        <TestimonyView key={testimony.seat.expert} {...testimony} />
      ))}
    </Section>
  );
}

function TestimonyView(testimony: Testimony): JSX.Element {
  const { seat, failed, perspective, confidence, claims } = testimony;
  return (
    <div class="speaker">
      <h4>
        {EXPERTS[seat.expert]} <span class="facts">{seat.reason}</span>
      </h4>
      {failed && <p class="caution">This expert’s work was lost to a failure.</p>}
      {perspective && (
        <p dir="auto">
          {perspective}{' '}
          <span class="facts">
            Its view, not audited{confidence && `; ${confidence} confidence`}.
          </span>
        </p>
      )}
      {claims.length > 0 && <Points points={claims} />}
      {claims.length === 0 && !failed && <p class="report-blank">It found nothing to cite.</p>}
      {testimony.uncertainties.length + testimony.follow_up_questions.length > 0 && (
        <div class="report-columns">
          <Notes heading="Unsure of" items={testimony.uncertainties} />
          <Notes heading="Ask next" items={testimony.follow_up_questions} />
        </div>
      )}
    </div>
  );
}

/** Rounded down, so that 100% means all. */
function rateOf({ claims, supported }: Tally): string {
  return claims === 0 ? '–' : `${Math.floor((100 * supported) / claims)}%`;
}

function FaithfulnessView({ overall, by_confidence }: Faithfulness): JSX.Element {
  return (
    <section class="report-outcome faithfulness">
      <div>
        <h3>{rateOf(overall)} faithful</h3>
        <p>
          {overall.supported} of {counted(overall.claims, 'claim')} passed the audit.
        </p>
        <p class="facts">It shows that the sources say so, not that they are right.</p>
      </div>
      <table>
        <caption>Stated confidence against the audit</caption>
        <thead>
          <tr>
            <th scope="col">Stated</th>
            {[...COLUMNS, 'rate'].map((name) => (
              <th scope="col">{capitalised(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {by_confidence.map((tally) => (
            <tr>
              <th scope="row">{capitalised(tally.confidence ?? 'none')}</th>
              {COLUMNS.map((status) => (
                <td>{tally[status]}</td>
              ))}
              <td>{rateOf(tally)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
