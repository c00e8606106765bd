import type { JSX } from 'preact';
import { Badge } from './badge';
import { Evidence } from './evidence';
import { FailureNote } from './failure-note';
import { webLink } from './format';
import { linkMarkState, type LinkState } from './link-state';
import { PlainLabel } from './plain-label';

interface Props {
  link: LinkState;
  onRetry: () => void;
  onCancel: () => void;
}

/** Whether a linked page says what its sentence says. */
export function LinkCard({ link, onRetry, onCancel }: Props): JSX.Element {
  const isPaused = link.state === 'pending' && link.isPaused;
  return (
    <article class="claim">
      <header aria-live="polite">
        {isPaused ? (
          <PlainLabel>Not checked yet</PlainLabel>
        ) : (
          <Badge state={linkMarkState(link)} />
        )}
      </header>
      <h2 dir="auto">{link.text}</h2>
      <p class="facts circumstances">
        Links to{' '}
        <a href={webLink(link.url)} target="_blank" rel="noreferrer">
          {link.url}
        </a>
      </p>
      {link.state === 'pending' && (
        <div class="waiting">
          <p class="reason">{isPaused ? 'The audit was cancelled.' : 'Reading the linked page…'}</p>
          <button onClick={isPaused ? onRetry : onCancel}>{isPaused ? 'Resume' : 'Cancel'}</button>
        </div>
      )}
      {link.state === 'not_checkable' && <p class="reason">{link.reason}</p>}
      {'failure' in link && (
        <FailureNote failure={link.failure}>
          {link.state === 'unread' && <button onClick={onRetry}>Try again</button>}
        </FailureNote>
      )}
      {link.state === 'read' && (
        <>
          <p class="reason">{link.objection ?? 'The linked page says this.'}</p>
          <Evidence heading="What the linked page says" excerpts={link.citations} />
        </>
      )}
      <footer>This is about the link, not about whether the sentence is true.</footer>
    </article>
  );
}
