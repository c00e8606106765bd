import type { Plumbline } from 'plumbline';
import type { JSX } from 'preact';
import { Approve, Export, useApprovals } from '../../pkg/embed/review';
import { tally } from '../../pkg/embed/tally';
import { ClaimCard } from '../../pkg/views/claim-card';
import type { ClaimState } from '../../pkg/views/claim-state';

interface Props {
  plumbline: Plumbline;
  /** As it was when it was checked. */
  text: string;
  claims: ClaimState[];
  onRetry: () => void;
}

export function Results({ plumbline, text, claims, onRetry }: Props): JSX.Element {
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
    </section>
  );
}
