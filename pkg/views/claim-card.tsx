import type { ComponentChildren, JSX } from 'preact';
import { useContext, useLayoutEffect, useRef } from 'preact/hooks';
import type { Doubt, Failure, Finding, ModelProgress } from '../core-types';
import { Badge } from './badge';
import { CardFoot, type FootActions } from './card-foot';
import { badgeState, type ClaimState, type PendingClaim, type Terms } from './claim-state';
import { Download } from './download';
import { Evidence, type ReaderLink } from './evidence';
import { FailureNote } from './failure-note';
import { FindingView } from './finding';
import { age, longDate } from './format';
import { PlainLabel } from './plain-label';
import type { Reviewing } from './record';
import { Remedies, unreadLanguage } from './remedies';
import { type OpenReview, ReviewControls, ReviewNote, useReviewing } from './review-controls';
import type { Tool } from './tools';
import { TrailView } from './trail';

/** What a host offers to do with a result. */
export interface CardActions extends FootActions {
  reviewing?: Reviewing;
}

interface Props {
  claim: ClaimState;
  terms: Terms;
  /** Models that a pending check may be waiting for. */
  downloads: ModelProgress[];
  /** The host's ways to change the check. */
  tools: Tool[];
  actions?: CardActions;
  readerLink?: ReaderLink;
  settingsLink?: string;
  onRetry?: () => void;
  onCancel?: () => void;
  /** The host offers the download for other languages once, for several cards. */
  isOfferedElsewhere?: boolean;
  /** Lets the host put its own remedy in place of the plain note of a failure. */
  remedy?: (failure: Failure, plain: JSX.Element) => ComponentChildren;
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
  const { claim, terms, tools, readerLink, onRetry, remedy = (_, plain) => plain } = props;
  const article = useRef<HTMLElement>(null);
  const checkedAt = claim.state === 'checked' ? claim.checked_at : undefined;
  const reviewing = useReviewing(props.actions?.reviewing, checkedAt);
  const mend = useContext(Remedies);
  const unread = unreadLanguage(claim);
  const offer = unread && !props.isOfferedElsewhere && mend(unread, onRetry);
  const isPaused = claim.state === 'pending' && claim.isPaused;
  const isPending = claim.state === 'pending' && !isPaused;
  const hadFocus = article.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    // The control that started or cancelled the check has gone, and the keyboard must not go with it.
    if (hadFocus && !article.current?.contains(document.activeElement)) article.current?.focus();
  }, [isPending]);
  return (
    <article class="claim" ref={article} tabIndex={-1}>
      <header aria-live="polite">
        {isPaused ? <PlainLabel>Not checked yet</PlainLabel> : <Badge state={badgeState(claim)} />}
        {claim.state === 'checked' && <span class="standing">{standing(claim)}</span>}
      </header>
      {claim.text && <h2 dir="auto">{claim.text}</h2>}
      <Circumstances claim={claim} terms={terms} />
      {claim.state === 'checked' && (
        <>
          <ReviewNote review={reviewing?.review} ruling={claim.ruling} verdict={claim.verdict} />
          <FindingView finding={claim} readerLink={readerLink}>
            {claim.warnings.map(
              (warning) =>
                (warning === unread && offer) || remedy(warning, <FailureNote failure={warning} />),
            )}
          </FindingView>
          {claim.cached && (
            <footer>
              <span>
                Checked {age(claim.checked_at)}
                {onRetry && ' · '}
                {onRetry && (
                  <button class="quiet" onClick={onRetry}>
                    Check again
                  </button>
                )}
              </span>
            </footer>
          )}
          <CardFoot
            key={checkedAt}
            {...props.actions}
            tools={[...tools, ...reviewTool(claim, reviewing), trailTool(claim, readerLink)]}
          />
        </>
      )}
      {claim.state === 'not_checkable' && (offer || <p class="reason">{claim.reason}</p>)}
      {isPaused && (
        <p class="reason">
          The check stopped before this claim had a verdict.{' '}
          {onRetry && (
            <button class="quiet" onClick={onRetry}>
              Check it now
            </button>
          )}
        </p>
      )}
      {claim.state === 'failed' && (
        <>
          {offer || remedy(claim.failure, <Failed {...props} failure={claim.failure} />)}
          <footer>
            {claim.failure.kind === 'gone' ? 'The page is gone, which says' : 'This says'} nothing
            about whether the claim is true.
          </footer>
        </>
      )}
      {claim.state !== 'checked' && !isPending && claim.text && (
        <CardFoot
          {...(claim.state === 'not_checkable' && props.actions)}
          exporter={undefined}
          tools={tools}
        />
      )}
      {isPending && (
        <>
          <div class="waiting">
            <p class="reason">No verdict yet. {activity(claim)}</p>
            {props.onCancel && <button onClick={props.onCancel}>Cancel</button>}
          </div>
          {props.downloads.map((progress) => (
            <Download key={progress.role} progress={progress} />
          ))}
          <Evidence
            heading="Nearest passages, not yet judged"
            excerpts={claim.nearest}
            readerLink={readerLink}
          />
        </>
      )}
    </article>
  );
}

function activity({ waitsFor, nearest }: PendingClaim): string {
  if (waitsFor) return `Waiting for ${waitsFor}…`;
  return nearest.length > 0 ? 'Weighing the evidence…' : 'Looking for evidence…';
}

function standing({ sourcing, doubt }: Finding): string | undefined {
  return doubt ? DOUBTS[doubt] : sourcing;
}

function reviewTool({ verdict }: Finding, reviewing?: OpenReview): Tool[] {
  if (!reviewing) return [];
  return [{ label: 'Review', content: <ReviewControls reviewing={reviewing} verdict={verdict} /> }];
}

function trailTool(finding: Finding, readerLink?: ReaderLink): Tool {
  return {
    label: 'How this was checked',
    content: <TrailView finding={finding} readerLink={readerLink} />,
  };
}

function Circumstances({ claim, terms }: Pick<Props, 'claim' | 'terms'>): JSX.Element | null {
  if (claim.state !== 'checked' && terms.editedFrom === undefined) return null;
  const { against, collections, editedFrom } = terms;
  const scope = against
    ? ` · against ${against} only`
    : collections.length > 0 && ` · library: ${collections.join(', ')}`;
  return (
    <div class="facts circumstances">
      {claim.state === 'checked' && (
        <p>
          As of {longDate(claim.as_of)}
          {scope}
        </p>
      )}
      {editedFrom !== undefined && (
        <p>
          <strong>Edited.</strong> This is no verdict on the page’s claim: “{editedFrom}”
        </p>
      )}
    </div>
  );
}

function Failed({ failure, onRetry, settingsLink }: Props & { failure: Failure }): JSX.Element {
  // The same text would be refused again, and a dead link stay dead, whatever the settings.
  const isMendable = failure.kind !== 'input' && failure.kind !== 'gone';
  return (
    <FailureNote failure={failure} onMended={isMendable ? onRetry : undefined}>
      {isMendable && onRetry && <button onClick={onRetry}>Try again</button>}
      {isMendable && settingsLink && (
        <a href={settingsLink} target="_blank">
          Open settings
        </a>
      )}
    </FailureNote>
  );
}
