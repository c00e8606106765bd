// What the element itself shows: a button, then progress, and for an editor the list to approve.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Published } from '../core-types';
import { Badge } from '../views/badge';
import { Brand } from '../views/brand';
import { badgeState } from '../views/claim-state';
import { Download } from '../views/download';
import { FailureNote } from '../views/failure-note';
import { Consent } from './consent';
import { Approve, Export, useApprovals } from './review';
import { tally } from './tally';
import type { Visit } from './visit';

interface Props {
  visit?: Visit;
  recipients: string[];
  isEditor: boolean;
  onStart: () => void;
  onStop: () => void;
  onExport: (published: Published) => boolean;
}

export function Bar(props: Props): JSX.Element {
  const { visit, recipients, isEditor, onStart, onStop } = props;
  const stage = visit?.stage;
  const isStuck = visit?.failure && stage?.name !== 'scanning';
  const isOn = visit && !isStuck;
  const isDone = stage?.name === 'scanning' && !stage.scan.isBusy;
  const bar = useRef<HTMLElement>(null);
  const hadFocus = bar.current?.matches(':focus-within');
  useLayoutEffect(() => {
    // The button that was pressed has gone, and the keyboard must not go with it.
    if (hadFocus && !bar.current?.matches(':focus-within'))
      bar.current?.querySelector<HTMLElement>('.consent, button')?.focus();
  });
  return (
    <section class="bar" aria-label="Fact check" ref={bar}>
      <div class="bar-head">
        <Brand />
        <p role="status">{isOn ? statusOf(visit, recipients) : invitation(recipients)}</p>
        {stage?.name !== 'asking' && (
          <button class={isOn ? undefined : 'primary'} onClick={isOn ? onStop : onStart}>
            {isOn ? (isDone ? 'Clear' : 'Stop') : isStuck ? 'Try again' : 'Check this article'}
          </button>
        )}
      </div>
      {stage?.name === 'asking' && (
        <Consent bytes={stage.bytes} onAgree={stage.agree} onDecline={onStop} />
      )}
      {isOn && stage?.name === 'preparing' && stage.download && (
        <Download progress={stage.download} />
      )}
      {visit?.failure && <FailureNote failure={visit.failure} />}
      {isEditor && visit && visit.claims.length > 0 && <Desk {...props} visit={visit} />}
    </section>
  );
}

function invitation(recipients: string[]): string {
  if (recipients.length === 0) return 'Check the claims in this article, on your device.';
  const names = new Intl.ListFormat('en-GB').format(recipients);
  return `Check the claims in this article. Your browser will consult ${names}.`;
}

function statusOf({ stage, claims }: Visit, recipients: string[]): string {
  if (stage.name === 'asking') return invitation(recipients);
  if (stage.name !== 'scanning') return 'Getting ready…';
  if (!stage.scan.hasText) return 'Waiting for the article’s text…';
  if (stage.scan.isBusy && claims.length === 0) return 'Reading the article…';
  const counts = tally(claims.map(([, claim]) => claim));
  return stage.scan.isCut ? `${counts} The article is too long to be read to its end.` : counts;
}

function Desk({ visit, onExport }: Props & { visit: Visit }): JSX.Element {
  const { claims } = visit;
  const approvals = useApprovals(claims.map(([, claim]) => claim));
  return (
    <>
      <ul class="desk">
        {claims.map(([id, claim]) => (
          <li key={id}>
            <Badge state={badgeState(claim)} />
            <button class="words" dir="auto" onClick={() => visit.reveal(id)}>
              {claim.text}
            </button>
            <Approve claim={claim} approvals={approvals} />
          </li>
        ))}
      </ul>
      <Export approved={approvals.approved} publish={visit.publish} onExport={onExport} />
    </>
  );
}
