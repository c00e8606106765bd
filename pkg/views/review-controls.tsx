import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Decision, Review, Verdict } from '../core-types';
import { Badge } from './badge';
import { Choice } from './choice';
import { FailureNote } from './failure-note';
import { longDate } from './format';
import type { Reviewing } from './record';
import { type Drafting, useDrafts } from './review-drafts';
import { useWork } from './use-work';

const VERDICTS: Verdict[] = ['TRUE', 'FALSE', 'UNCERTAIN'];

export interface OpenReview extends Reviewing, Drafting {
  /** Stores the note without showing it yet, which would move what the user is about to click. */
  keep: () => Promise<void>;
}

/** Shows a change at once, until the host has a later review. `subject` is what was reviewed. */
export function useReviewing(reviewing?: Reviewing, subject?: string): OpenReview | undefined {
  const [changed, setChanged] = useState<{ review: Review; subject?: string }>();
  const own = changed?.subject === subject ? changed?.review : undefined;
  const isOutdated =
    Date.parse(reviewing?.review?.changed_at ?? '') > Date.parse(own?.changed_at ?? '');
  const current: Reviewing | undefined = reviewing && {
    review: own && !isOutdated ? own : reviewing.review,
    change: async (change) => {
      const review = await reviewing.change(change);
      setChanged({ review, subject });
      return review;
    },
  };
  const drafting = useDrafts(current, subject);
  if (!current || !reviewing) return undefined;
  const keep = async (): Promise<void> => {
    const note = drafting.unsavedNote();
    if (note !== undefined) await reviewing.change({ note });
  };
  return { ...current, ...drafting, keep };
}

export function DecisionLabel({ review: { decision } }: { review: Review }): JSX.Element | null {
  if (!decision) return null;
  return (
    <span class="decision-label">
      {decision.overruled_to ? `Overruled to ${decision.overruled_to}` : 'Approved'}
    </span>
  );
}

/** What a person made of a result, beside what the machine did. */
export function ReviewNote(props: {
  review?: Review;
  /** The one that came with the result. It counts where there is no entry to review. */
  ruling?: Decision | null;
  verdict?: Verdict;
}): JSX.Element | null {
  const { decision, note } = props.review ?? { decision: props.ruling, note: '' };
  if (!decision && !note) return null;
  const day = decision && longDate(decision.at.slice(0, 10));
  return (
    <div class="review-note">
      {decision?.overruled_to ? (
        <p class="verdict-pair">
          <strong>Overruled on {day}</strong>
          <span>
            Yours <Badge state={decision.overruled_to} />
          </span>
          {props.verdict && (
            <span>
              The machine’s <Badge state={props.verdict} />
            </span>
          )}
        </p>
      ) : (
        decision && <strong>Approved on {day}</strong>
      )}
      {decision?.reason && <p dir="auto">{decision.reason}</p>}
      {note && (
        <p dir="auto">
          <strong>Note.</strong> {note}
        </p>
      )}
    </div>
  );
}

interface Props {
  reviewing: OpenReview;
  /** The machine's. Without one there is nothing to overrule. */
  verdict?: Verdict;
}

/** `reviewing` comes from `useReviewing`, which the `ReviewNote` beside it shares. */
export function ReviewControls({ reviewing, verdict }: Props): JSX.Element {
  const { review, change, drafts, edit, settle, keep } = reviewing;
  const [isOverruling, setIsOverruling] = useState(false);
  const overrule = useRef<HTMLButtonElement>(null);
  const [said, setSaid] = useState('');
  const { failure, attempt } = useWork();
  const keeping = useWork();
  const problem = failure ?? keeping.failure;
  const send = (what: Parameters<typeof change>[0], done: string): void =>
    attempt(async () => {
      setSaid('');
      // A note that was typed is saved with any decision, so that it is not lost.
      await change({ note: drafts.note, ...what });
      settle({ note: drafts.note, verdict: what.verdict, reason: what.reason });
      if (what.action === 'overrule') overrule.current?.focus();
      if (what.action) setIsOverruling(false);
      setSaid(done);
    });
  const decide = ({ detail: clicks }: MouseEvent): void => {
    // The second click of a double one would meet the button's other meaning.
    if (clicks > 1) return;
    if (review?.decision) send({ action: 'withdraw' }, 'Decision withdrawn.');
    else send({ action: 'approve' }, 'Approval saved.');
  };
  return (
    <div class="review-form">
      <label class="entry-field">
        Note
        <textarea
          dir="auto"
          rows={2}
          value={drafts.note ?? review?.note ?? ''}
          onInput={({ currentTarget }) => edit({ note: currentTarget.value })}
          onChange={() => keeping.attempt(keep)}
        />
      </label>
      <div class="actions">
        <button onClick={() => send({}, 'Note saved.')}>Save note</button>
        <button onClick={decide}>{review?.decision ? 'Withdraw decision' : 'Approve'}</button>
        {verdict && (
          <button
            ref={overrule}
            aria-expanded={isOverruling}
            onClick={() => setIsOverruling(!isOverruling)}
          >
            Overrule…
          </button>
        )}
        <span class="facts" aria-live="polite">
          {said}
        </span>
      </div>
      {isOverruling && (
        <Overruling
          reviewing={reviewing}
          verdicts={VERDICTS.filter((one) => one !== verdict)}
          onOverrule={(verdict, reason) =>
            send({ action: 'overrule', verdict, reason }, 'Your verdict is saved.')
          }
        />
      )}
      {problem && <FailureNote failure={problem} />}
    </div>
  );
}

function Overruling(props: {
  reviewing: OpenReview;
  verdicts: Verdict[];
  onOverrule: (verdict: Verdict | undefined, reason: string) => void;
}): JSX.Element {
  const group = useId();
  const { review, drafts, edit } = props.reviewing;
  const verdict = drafts.verdict ?? review?.decision?.overruled_to ?? undefined;
  const reason = drafts.reason ?? review?.decision?.reason ?? '';
  return (
    <form
      class="review-form"
      onSubmit={(event) => {
        event.preventDefault();
        props.onOverrule(verdict, reason);
      }}
    >
      <fieldset class="options">
        <legend>Your verdict</legend>
        {props.verdicts.map((one) => (
          <Choice group={group} isOn={one === verdict} onChange={() => edit({ verdict: one })}>
            {one}
          </Choice>
        ))}
      </fieldset>
      <label class="entry-field">
        Reason
        <textarea
          dir="auto"
          rows={2}
          required
          value={reason}
          onInput={({ currentTarget }) => edit({ reason: currentTarget.value })}
        />
      </label>
      <div class="actions">
        <button class="primary">Save my verdict</button>
      </div>
    </form>
  );
}
