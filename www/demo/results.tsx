import type { Plumbline, Report } from 'plumbline';
import type { JSX } from 'preact';
import { Approve, Export, useApprovals } from '../../pkg/embed/review';
import { tally } from '../../pkg/embed/tally';
import { ClaimCard } from '../../pkg/views/claim-card';
import type { ClaimState } from '../../pkg/views/claim-state';
import { DisclosureView } from '../../pkg/views/disclosure';
import { ExportMenu } from '../../pkg/views/export-menu';
import { unreadLanguage } from '../../pkg/views/remedies';
import type { Initial } from '../../pkg/views/workbench/draft';
import { exporterOf } from './exporter';

interface Props {
  plumbline: Plumbline;
  /** As it was when it was checked. */
  text: string;
  claims: ClaimState[];
  report?: Report;
  onRetry: () => void;
  onCancel: () => void;
  onDeliberate: (initial: Initial) => void;
}

export function Results(props: Props): JSX.Element {
  const { plumbline, text, claims, report, onRetry, onCancel, onDeliberate } = props;
  const approvals = useApprovals(claims);
  return (
    <section class="results" aria-labelledby="results-heading">
      <div class="results-head">
        <h2 id="results-heading">Verdicts</h2>
        <p role="status">{tally(claims)}</p>
      </div>
      <ol>
        {claims.map((claim, index) => (
          <li key={index}>
            <Approve claim={claim} approvals={approvals} />
            <ClaimCard
              claim={claim}
              terms={{ collections: [] }}
              downloads={[]}
              tools={[]}
              onRetry={onRetry}
              onCancel={onCancel}
              isOfferedElsewhere={claim !== claims.find(unreadLanguage)}
              actions={{
                onDebate: () => onDeliberate({ kind: 'debate', text: claim.text, context: text }),
                onPanel: () => onDeliberate({ kind: 'panel', text: claim.text, context: text }),
                exporter:
                  report &&
                  exporterOf(plumbline, {
                    ...report,
                    claims: report.claims.slice(index, index + 1),
                  }),
              }}
            />
          </li>
        ))}
      </ol>
      {claims.some(({ state }) => state === 'checked') && (
        <div class="pane">
          <h2>Publish</h2>
          <Export
            approved={approvals.approved}
            publish={(approved) => plumbline.publish(text, approved)}
          />
        </div>
      )}
      {report && report.claims.length > 0 && (
        <div class="pane">
          <h2>Save the report</h2>
          <ExportMenu exporter={exporterOf(plumbline, report)} hasVerdicts={false} />
          <DisclosureView disclosure={report.disclosure} />
        </div>
      )}
    </section>
  );
}
