import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { Confirm } from '../confirm';
import type { Attempt } from '../use-loaded';
import { DATE_FIELD, givenDate } from './date-field';

/** What can be done with the selected documents. */
export function Selection(props: {
  ids: string[];
  attempt: Attempt;
  onDone: () => void;
}): JSX.Element {
  const { ids, attempt, onDone } = props;
  const [collection, setCollection] = useState('');
  const [date, setDate] = useState('');
  const mark = (interview: boolean): void =>
    attempt(() => callEngine('mark_interviews', { ids, interview }).then(onDone));
  return (
    <div class="actions">
      <form
        class="actions"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => callEngine('move_documents', { ids, collection }).then(onDone));
        }}
      >
        <input
          list="collections"
          aria-label="Move to collection"
          placeholder="No collection"
          value={collection}
          onInput={({ currentTarget }) => setCollection(currentTarget.value)}
        />
        <button>Move</button>
      </form>
      <form
        class="actions"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(async () =>
            callEngine('date_documents', { ids, date: givenDate(date) }).then(onDone),
          );
        }}
      >
        <input
          {...DATE_FIELD}
          required
          class="date"
          aria-label="Date of publication"
          value={date}
          onInput={({ currentTarget }) => setDate(currentTarget.value)}
        />
        <button>Set date</button>
      </form>
      <Confirm
        action="Clear date"
        question={`Take the date from ${counted(ids.length, 'document')}?`}
        consequence="An undated document refutes nothing that can change."
        onConfirm={() => attempt(() => callEngine('date_documents', { ids }).then(onDone))}
      />
      <button onClick={() => mark(true)}>Mark as interview</button>
      <Confirm
        action="Unmark"
        question={`Take the mark “interview” from ${counted(ids.length, 'document')}?`}
        consequence="Their names are then sent as they are, and what is sent cannot be taken back."
        onConfirm={() => mark(false)}
      />
      <Confirm
        action="Remove"
        question={`Remove ${counted(ids.length, 'document')}?`}
        consequence="This cannot be undone. The files that you added them from are not touched."
        onConfirm={() => attempt(() => callEngine('remove_documents', ids).then(onDone))}
      />
    </div>
  );
}
