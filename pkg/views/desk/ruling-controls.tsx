import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { DraftRuling } from '../../core-types';
import { moment } from '../format';
import { KeyButton } from './keys';
import type { Note } from './story';
import type { Desk } from './use-story';

interface Props {
  desk: Desk;
  place: { sentence: number; finding: number };
  /** The same in every version that has this finding, so that a begun note stays with it. */
  name: string;
  ruling: DraftRuling | null;
  hasKeys: boolean;
}

const RULINGS = { accept: 'Accepted', dismiss: 'Dismissed', own_check: 'Your own check' };
const QUESTIONS = {
  dismiss: { label: 'Why is the finding wrong?', example: '', save: 'Dismiss' },
  own_check: { label: 'How did you check it?', example: 'Rang the clerk', save: 'Record' },
};

export function RulingControls({ desk, place, name, ruling, hasKeys }: Props): JSX.Element {
  const note = desk.story.notes[name];
  const field = useRef<HTMLInputElement>(null);
  const wantsFocus = useRef(false);
  useLayoutEffect(() => {
    if (wantsFocus.current) field.current?.focus();
    wantsFocus.current = false;
  });
  const write = (changed?: Note): void =>
    desk.edit(({ notes }) => ({ notes: { ...notes, [name]: changed } }));
  const begin = (action: Note['action']): void => {
    wantsFocus.current = true;
    write({ action, text: note?.text ?? '' });
  };
  async function save({ action, text }: Note): Promise<void> {
    const change = action === 'dismiss' ? { action, reason: text } : { action, note: text };
    if (await desk.act({ ...change, ...place })) write();
  }

  if (ruling) {
    return (
      <div class="review-note desk-ruling">
        <p>
          <strong>{RULINGS[ruling.action]}</strong> <span class="facts">{moment(ruling.at)}</span>
        </p>
        <KeyButton
          class="point-link"
          letter={hasKeys && 'U'}
          onPress={() => void desk.act({ action: 'withdraw', ...place })}
        >
          Undo
        </KeyButton>
        {ruling.reason && <p dir="auto">{ruling.reason}</p>}
      </div>
    );
  }
  return (
    <>
      <div class="actions card-actions">
        <KeyButton
          letter={hasKeys && 'A'}
          onPress={() => void desk.act({ action: 'accept', ...place })}
        >
          Accept
        </KeyButton>
        <KeyButton letter={hasKeys && 'D'} onPress={() => begin('dismiss')}>
          Dismiss…
        </KeyButton>
        <KeyButton letter={hasKeys && 'O'} onPress={() => begin('own_check')}>
          Own check…
        </KeyButton>
      </div>
      {note && (
        <form
          class="desk-ask"
          onSubmit={(event) => {
            event.preventDefault();
            void save(note);
          }}
          onKeyDown={(event) => {
            if (event.key !== 'Escape') return;
            event.stopPropagation();
            write();
          }}
        >
          <label class="entry-field">
            {QUESTIONS[note.action].label}
            <input
              ref={field}
              dir="auto"
              required
              autocomplete="off"
              placeholder={QUESTIONS[note.action].example}
              value={note.text}
              onInput={({ currentTarget }) => write({ ...note, text: currentTarget.value })}
            />
          </label>
          <button>{QUESTIONS[note.action].save}</button>
          <button type="button" onClick={() => write()}>
            Cancel
          </button>
        </form>
      )}
    </>
  );
}
