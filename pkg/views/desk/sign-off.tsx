import type { JSX } from 'preact';
import type { DraftReport } from '../../core-types';
import { openCount } from '../../desk';
import { counted, moment } from '../format';
import { isStale } from './story';
import type { Desk } from './use-story';

/** Who has signed, or the field to sign in once nothing is open. */
export function SignOff({ desk, report }: { desk: Desk; report: DraftReport }): JSX.Element | null {
  const { story, edit, act } = desk;
  const name = story.typed.signer ?? '';
  if (report.sign_off) {
    return (
      <button class="point-link" onClick={() => void act({ action: 'withdraw_sign_off' })}>
        Withdraw the sign-off
      </button>
    );
  }
  if (isStale(story) || openCount(report) > 0) return null;
  return (
    <form
      class="desk-ask desk-signing"
      onSubmit={(event) => {
        event.preventDefault();
        void act({ action: 'sign_off', name });
      }}
    >
      <label class="entry-field">
        Your name
        <input
          dir="auto"
          required
          autocomplete="off"
          value={name}
          onInput={({ currentTarget }) =>
            edit({ typed: { ...story.typed, signer: currentTarget.value } })
          }
        />
      </label>
      <button class="primary">Sign off</button>
    </form>
  );
}

/** Where the story stands, in a line or two. */
export function Standing({
  desk: { story },
  report,
}: {
  desk: Desk;
  report: DraftReport;
}): JSX.Element {
  const { sign_off: signed, sentences } = report;
  const { voided } = story;
  const open = openCount(report);
  const uncorrected = sentences
    .flatMap(({ findings }) => findings)
    .filter(({ ruling }) => ruling?.action === 'accept').length;
  const stale = isStale(story);
  const count = open > 0 ? `${counted(open, 'point')} open` : 'Nothing open';
  const unsigned = stale ? 'Changed since it was checked' : count;
  return (
    <>
      <p class="desk-count" data-signed={!!signed}>
        {signed ? `Signed off by ${signed.name}, ${moment(signed.at)}` : unsigned}
      </p>
      {voided && !signed && (
        <p class="desk-void">
          The sign-off is void. The story has changed since {voided.name} signed it,{' '}
          {moment(voided.at)}.
        </p>
      )}
      {!stale && open > 0 && <p class="facts">It can be signed off when nothing is open.</p>}
      {!stale && open === 0 && uncorrected > 0 && (
        <p class="desk-uncorrected">
          Still in the text: {counted(uncorrected, 'finding')} that you accepted.
        </p>
      )}
    </>
  );
}
