import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { fail, toFailure } from '../../../pkg/failure';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { ClaimList } from '../claim-list';
import { HowTo } from '../how-to';
import { useWatch } from '../use-watch';
import { PictureNote } from './picture-note';
import type { Place } from './tabs';
import { usePicture } from './use-picture';

// Each claim gets a whole card here.
const LONGEST_PASTE = 50_000;

/** Pasted text, a picture's words, and the selections that were checked in this window. */
export function ChecksTab({ windowId, isPrivate }: Place): JSX.Element {
  const { latest } = useWatch(callEngine, 'watch_window', windowId);
  const [text, setText] = useState('');
  const [picture, putAway] = usePicture({ windowId, isPrivate }, setText);
  const [failure, setFailure] = useState<Failure>();
  const unmarked = latest?.claims.filter(({ isMarked }) => !isMarked) ?? [];

  async function check(): Promise<void> {
    setFailure(undefined);
    if (text.length > LONGEST_PASTE) {
      const message = `The text has ${text.length} characters, and the limit is ${LONGEST_PASTE}.`;
      throw fail('input', message, 'Paste it in parts.');
    }
    const id = crypto.randomUUID();
    await callEngine('start_check', {
      id,
      text,
      url: picture?.page,
      windowId,
      isPrivate,
      isPasted: true,
    });
  }

  return (
    <>
      <form
        class="paste"
        onSubmit={(event) => {
          event.preventDefault();
          check().catch((error: unknown) => setFailure(toFailure(error)));
        }}
      >
        {picture && <PictureNote reading={picture} onClose={putAway} />}
        <label class="field">
          Text to check
          <textarea
            dir="auto"
            required
            rows={picture ? 8 : 4}
            placeholder="Paste a claim or an article"
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </label>
        <div class="actions">
          <button class="primary">Check this text</button>
          {unmarked.length > 0 && (
            <button type="button" onClick={() => void callEngine('clear_window', windowId)}>
              {unmarked.some(({ claim }) => claim.state === 'pending')
                ? 'Cancel and clear'
                : 'Clear results'}
            </button>
          )}
        </div>
      </form>
      {failure && <FailureNote failure={failure} />}
      {latest && <ClaimList {...latest} />}
      {latest?.claims.length === 0 && (
        <p class="facts">
          <HowTo /> Those results are listed here too.
        </p>
      )}
    </>
  );
}
