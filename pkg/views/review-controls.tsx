import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { Review, Verdict } from '../core-types';
import { Badge } from './badge';
import { Choice } from './choice';
import { FailureNote } from './failure-note';
import { longDate } from './format';
import type { Reviewing } from './record';
import { useWork } from './use-work';

const VERDICTS: Verdict[] = ['TRUE', 'FALSE', 'UNCERTAIN'];

/** Shows a change at once, until the host has a later review. `subject` is what was reviewed. */
export function useReviewing(reviewing?: Reviewing, subject?: string): Reviewing | undefined {
  const [changed, setChanged] = useState<{ review: Review; subject?: string }>();
  if (!reviewing) return undefined;
  const own = changed?.subject === subject ? changed?.review : undefined;
  const isOutdated =
    Date.parse(reviewing.review?.changed_at ?? '') > Date.parse(own?.changed_at ?? '');
  return {
    review: own && !isOutdated ? own : reviewing.review,
    change: async (change) => {
      const review = await reviewing.change(change);
      setChanged({ review, subject });
      return review;
    },
  };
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
export function ReviewNote(props: { review?: Review; verdict?: Verdict }): JSX.Element | null {
  const { decision, note } = props.review ?? {};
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
  reviewing: Reviewing;
  /** The machine's. Without one there is nothing to overrule. */
  verdict?: Verdict;
}

/** `reviewing` comes from `useReviewing`, which the `ReviewNote` beside it shares. */
export function ReviewControls({ reviewing: { review, change }, verdict }: Props): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const [isOverruling, setIsOverruling] = useState(false);
  const overrule = useRef<HTMLButtonElement>(null);
  const [said, setSaid] = useState('');
  const { failure, attempt } = useWork();
  const send = (what: Parameters<typeof change>[0], done: string): void =>
    attempt(async () => {
      setSaid('');
      // A note that was typed is saved with any decision, so that it is not lost.
      await change({ note: draft, ...what });
      if (what.action === 'overrule') overrule.current?.focus();
      if (what.action) setIsOverruling(false);
      setSaid(done);
    });
  return (
    <div class="review-form">
      <label class="entry-field">
        Note
        <textarea
          dir="auto"
          rows={2}
          value={draft ?? review?.note ?? ''}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        />
      </label>
      <div class="actions">
        <button onClick={() => send({}, 'Note saved.')}>Save note</button>
        <button
          onClick={() =>
            review?.decision
              ? send({ action: 'withdraw' }, 'Decision withdrawn.')
              : send({ action: 'approve' }, 'Approval saved.')
          }
        >
          {review?.decision ? 'Withdraw decision' : 'Approve'}
        </button>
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
          verdicts={VERDICTS.filter((one) => one !== verdict)}
          onOverrule={(verdict, reason) =>
            send({ action: 'overrule', verdict, reason }, 'Your verdict is saved.')
          }
        />
      )}
      {failure && <FailureNote failure={failure} />}
    </div>
  );
}

function Overruling(props: {
  verdicts: Verdict[];
  onOverrule: (verdict: Verdict | undefined, reason: string) => void;
}): JSX.Element {
  const group = useId();
  const [verdict, setVerdict] = useState<Verdict>();
  const [reason, setReason] = useState('');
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
          <Choice group={group} isOn={one === verdict} onChange={() => setVerdict(one)}>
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
          onInput={({ currentTarget }) => setReason(currentTarget.value)}
        />
      </label>
      <div class="actions">
        <button class="primary">Save my verdict</button>
      </div>
    </form>
  );
}
