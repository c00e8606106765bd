import type { JSX } from 'preact';
import type { Document } from '../../core-types';

interface Props {
  documents: Document[];
  /** Without it, the documents are in use already, and are only listed. */
  onChange?: (documents: Document[]) => void;
}

/** The documents of one run, each with its mark as an interview. */
export function DocumentList({ documents, onChange }: Props): JSX.Element | null {
  if (documents.length === 0) return null;
  return (
    <ul class="bench-documents">
      {documents.map((one) => {
        const name = one.title || one.id;
        const mark = (interview: boolean): Document[] =>
          documents.map((other) => (other === one ? { ...one, interview } : other));
        return (
          <li key={one.id}>
            <span dir="auto">{name}</span>
            <label>
              <input
                type="checkbox"
                aria-label={`Interview: ${name}`}
                checked={!!one.interview}
                disabled={!onChange}
                onChange={({ currentTarget }) => onChange?.(mark(currentTarget.checked))}
              />
              Interview
            </label>
            {onChange && (
              <button
                type="button"
                class="point-link"
                aria-label={`Remove ${name}`}
                onClick={() => onChange(documents.filter((other) => other !== one))}
              >
                Remove
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
