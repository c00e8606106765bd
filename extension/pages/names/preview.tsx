import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Anonymized, DocumentPreview } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { useLoaded } from '../use-loaded';

const LONGEST_PICK = 80;

interface Props {
  revision: number;
  /** The tagger is needed, and a preview must not fetch it unasked. */
  mustDownload: boolean;
  onShown: () => void;
  /** The user has selected these words, perhaps a name that was missed. */
  onPick: (words: string) => void;
}

export function Preview({ revision, mustDownload, onShown, onPick }: Props): JSX.Element {
  const [id, setId] = useState(new URLSearchParams(location.search).get('id') ?? '');
  const [typed, setTyped] = useState('');
  const [text, setText] = useState('');
  const listed = useLoaded([revision], () => callEngine('list_documents', {}));
  const documents = listed.value?.documents ?? [];
  const subject = JSON.stringify([id, text]);
  const { value, failure } = useLoaded([subject, revision, mustDownload], async () => {
    if (mustDownload || !(id || text)) return undefined;
    const sent: Partial<DocumentPreview> & { text: Anonymized } = id
      ? await callEngine('preview_document', id)
      : { text: await callEngine('preview_text', { text }) };
    onShown();
    return { subject, sent };
  });
  const sent = value?.subject === subject ? value.sent : undefined;
  const problem = failure ?? listed.failure;

  function pick(): void {
    const words = String(getSelection()).trim();
    if (words && words.length <= LONGEST_PICK) onPick(words);
  }
  function status(): string {
    if (mustDownload) return 'The preview needs the name tagger.';
    if (!sent) return (id || text) && !problem ? 'Looking for names…' : '';
    const replaced = Object.values(sent).reduce((sum, { spans }) => sum + spans.length, 0);
    return `${counted(replaced, 'replacement')}. The tagger misses some names: select one to hide it.`;
  }

  return (
    <section>
      <h2>What is sent</h2>
      <label class="field">
        Preview of
        <select value={id} onChange={({ currentTarget }) => setId(currentTarget.value)}>
          <option value="">A text that I type</option>
          {Object.entries({ Interviews: true, 'Other documents': false }).map(([label, isSo]) => (
            <optgroup key={label} label={label}>
              {documents
                .filter(({ interview = false }) => interview === isSo)
                .map(({ id, title }) => (
                  <option key={id} value={id}>
                    {title || id}
                  </option>
                ))}
            </optgroup>
          ))}
        </select>
      </label>
      {!id && (
        <form
          class="paste"
          onSubmit={(event) => {
            event.preventDefault();
            setText(typed);
          }}
        >
          <textarea
            dir="auto"
            required
            rows={4}
            aria-label="Text to preview"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
          <div class="actions">
            <button>Preview</button>
          </div>
        </form>
      )}
      {problem && <FailureNote failure={problem} />}
      <p class="hint" role="status">
        {status()}
      </p>
      {sent && (
        <div class="outgoing" dir="auto" onPointerUp={pick}>
          {sent.title && (
            <h3>
              <Replaced {...sent.title} />
            </h3>
          )}
          {sent.id && (
            <p class="facts">
              <Replaced {...sent.id} />
            </p>
          )}
          <p>
            <Replaced {...sent.text} />
          </p>
        </div>
      )}
    </section>
  );
}

function Replaced({ text, spans }: Anonymized): JSX.Element {
  const parts: (string | JSX.Element)[] = [];
  let at = 0;
  for (const { new_start, replacement } of spans) {
    parts.push(text.slice(at, new_start), <mark>{replacement}</mark>);
    at = new_start + replacement.length;
  }
  return <>{[...parts, text.slice(at)]}</>;
}
