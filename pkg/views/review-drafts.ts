// What a person has typed into a review, and not yet saved.
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Verdict } from '../core-types';
import type { Reviewing } from './record';

/** Each is absent while its field shows what is stored. */
export interface Drafts {
  note?: string;
  verdict?: Verdict;
  reason?: string;
}

export interface Drafting {
  drafts: Drafts;
  edit: (changed: Drafts) => void;
  /** Drops the drafts that are stored now. What was typed meanwhile stays. */
  settle: (saved: Drafts) => void;
  /** As it is now. Once the result is left it is stored, and a field's last event must not undo that. */
  unsavedNote: () => string | undefined;
}

/** The note that keeps all of the drafts, unless there is nothing to keep. */
function noteOf({ note, reason }: Drafts, { review }: Reviewing): string | undefined {
  const isNew = reason?.trim() && reason.trim() !== review?.decision?.reason;
  // A reason is no ruling until she says so.
  const parts = [note ?? review?.note, isNew && `A reason to overrule, never saved: ${reason}`];
  const whole = parts.filter(Boolean).join('\n\n').trim();
  return whole === (review?.note ?? '') ? undefined : whole;
}

/** The drafts outlive a form that is folded, and are saved when the result or the page is left. */
export function useDrafts(reviewing: Reviewing | undefined, subject?: string): Drafting {
  const [, redraw] = useState<Drafts>();
  const held = useMemo<{ drafts: Drafts; reviewing?: Reviewing; subject?: string }>(
    () => ({ drafts: {}, subject }),
    [subject],
  );
  held.reviewing = reviewing ?? held.reviewing;
  useEffect(() => {
    const save = (): void => {
      const note = held.reviewing && noteOf(held.drafts, held.reviewing);
      held.drafts = {};
      // It fails if the entry has just been deleted, and nobody is left to tell.
      if (note !== undefined) held.reviewing?.change({ note }).catch(() => undefined);
    };
    addEventListener('pagehide', save);
    return () => {
      removeEventListener('pagehide', save);
      save();
    };
  }, [held]);
  return {
    drafts: held.drafts,
    unsavedNote: () => held.drafts.note,
    edit: (changed) => redraw((held.drafts = { ...held.drafts, ...changed })),
    settle(saved) {
      const left = Object.entries(held.drafts).filter(
        ([field, draft]) => saved[field as keyof Drafts] !== draft,
      );
      redraw((held.drafts = Object.fromEntries(left)));
    },
  };
}
