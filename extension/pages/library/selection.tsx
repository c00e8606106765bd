import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { callEngine } from '../../shared/engine';
import { type Attempt, count } from './common';

/** What can be done with the selected documents. */
export function Selection(props: {
  ids: string[];
  attempt: Attempt;
  onDone: () => void;
}): JSX.Element {
  const { ids, attempt, onDone } = props;
  const [collection, setCollection] = useState('');
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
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
        <button type="button" onClick={() => dialog.current?.showModal()}>
          Remove…
        </button>
      </form>
      <dialog ref={dialog} aria-labelledby="removal">
        <form method="dialog" class="fields">
          <h2 id="removal">Remove {count(ids.length, 'document')}?</h2>
          <p>This cannot be undone. The files that you added them from are not touched.</p>
          <div class="actions">
            <button>Keep</button>
            <button
              class="danger"
              onClick={() => attempt(() => callEngine('remove_documents', ids).then(onDone))}
            >
              Remove
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
