import type { JSX } from 'preact';
import { useId, useRef } from 'preact/hooks';

interface Props {
  /** The button reads so with an ellipsis, and its dialog's without. */
  action: string;
  question: string;
  consequence: string;
  onConfirm: () => void;
}

/** A button for what cannot be undone. */
export function Confirm({ action, question, consequence, onConfirm }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {action}…
      </button>
      <dialog ref={dialog} class="confirm" aria-labelledby={heading}>
        <form method="dialog" class="fields">
          <h2 id={heading}>{question}</h2>
          <p>{consequence}</p>
          <div class="actions">
            <button>Keep</button>
            <button class="danger" onClick={onConfirm}>
              {action}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}
