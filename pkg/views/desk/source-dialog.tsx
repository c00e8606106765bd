import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Citation, Document } from '../../core-types';
import { DocumentView } from '../document-view';
import { checksumOf, findQuote } from '../quote-place';

interface Props {
  document: Document;
  citation: Citation;
  onClose: () => void;
}

/** One of the story's sources, whole, at the quote. */
export function SourceDialog({ document, citation, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  // The document scrolls to its quote when it is drawn, which takes an open dialog.
  const [isOpen, setOpen] = useState(false);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    setOpen(true);
  }, []);
  const { quote, page, place } = citation;
  const { start = 0, end = 0 } = findQuote(document.text, checksumOf(quote), citation) ?? {};
  const where = [document.title, page !== null && `page ${page}`, place].filter(Boolean);
  return (
    <dialog class="desk-source" ref={dialog} aria-label={document.title} onClose={onClose}>
      <form method="dialog">
        <span dir="auto">
          {end > start ? where.join(' · ') : 'This source no longer has the quote.'}
        </span>
        <button>
          Close<kbd aria-hidden="true">Esc</kbd>
        </button>
      </form>
      {isOpen && <DocumentView document={document} start={start} end={end} />}
    </dialog>
  );
}
