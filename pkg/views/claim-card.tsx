import type { JSX } from 'preact';
import type { Doubt, Failure, Finding, ModelProgress } from '../core-types';
import { Badge } from './badge';
import { type ClaimState, markState } from './claim-state';
import { Download } from './download';
import { Evidence, type LibraryLink } from './evidence';
import { FailureNote } from './failure-note';
import { percent } from './format';

interface Props {
  claim: ClaimState;
  /** Models that a pending check may be waiting for. */
  downloads: ModelProgress[];
  libraryLink?: LibraryLink;
  settingsLink?: string;
  onRetry?: () => void;
}

const DOUBTS: Record<Doubt, string> = {
  nothing_found: 'Nothing found',
  thin: 'Thin evidence',
  conflicting: 'Sources conflict',
  partly_supported: 'Part is unconfirmed',
  changed_since: 'Changed since',
  models_disagree: 'Models disagree',
};

export function ClaimCard(props: Props): JSX.Element {
  const { claim, downloads, libraryLink } = props;
  return (
    <article class="claim">
      <header aria-live="polite">
        <Badge state={markState(claim)} />
        {claim.state === 'checked' && <span class="standing">{standing(claim)}</span>}
      </header>
      {claim.text && <h2 dir="auto">{claim.text}</h2>}
      {claim.state === 'checked' && <Verdict finding={claim} libraryLink={libraryLink} />}
      {claim.state === 'not_checkable' && <p class="reason">{claim.reason}</p>}
      {claim.state === 'failed' && <Failed {...props} failure={claim.failure} />}
      {claim.state === 'pending' && (
        <>
          <p class="reason">
            No verdict yet.{' '}
            {claim.nearest.length > 0 ? 'Weighing the evidence…' : 'Looking for evidence…'}
          </p>
          {downloads.map((progress) => (
            <Download key={progress.role} progress={progress} />
          ))}
          <Evidence
            heading="Nearest passages, not yet judged"
            excerpts={claim.nearest}
            libraryLink={libraryLink}
          />
        </>
      )}
    </article>
  );
}

function standing({ verdict, confidence, doubt }: Finding): string {
  if (verdict !== 'UNCERTAIN') return `${percent(confidence)} confidence`;
  return doubt ? DOUBTS[doubt] : '';
}

function Verdict(props: { finding: Finding; libraryLink?: LibraryLink }): JSX.Element {
  const { finding, libraryLink } = props;
  return (
    <>
      <p class="reason">{finding.reason}</p>
      {finding.next_step && (
        <p class="reason">
          <strong>Next step.</strong> {finding.next_step}
        </p>
      )}
      {finding.warnings.map((warning) => (
        <FailureNote failure={warning} />
      ))}
      <Evidence heading="Evidence" excerpts={finding.citations} libraryLink={libraryLink} />
      {finding.verdict === 'UNCERTAIN' && (
        <Evidence
          heading="Nearest passages, which do not settle it"
          excerpts={finding.nearest}
          libraryLink={libraryLink}
        />
      )}
      <footer>Decided by {finding.decided_by}</footer>
    </>
  );
}

function Failed({ failure, onRetry, settingsLink }: Props & { failure: Failure }): JSX.Element {
  // The same text would be refused again, whatever the settings.
  const isMendable = failure.kind !== 'input';
  return (
    <>
      <FailureNote failure={failure}>
        {isMendable && onRetry && <button onClick={onRetry}>Try again</button>}
        {isMendable && settingsLink && (
          <a href={settingsLink} target="_blank">
            Open settings
          </a>
        )}
      </FailureNote>
      <footer>This says nothing about whether the claim is true.</footer>
    </>
  );
}
