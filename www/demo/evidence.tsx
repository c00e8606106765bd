import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Listing } from '../../pkg/core-types';
import { counted } from '../../pkg/views/format';
import { Llm } from './llm';
import type { Engine } from './use-engine';

const MOST_LISTED = 100;

export function Evidence({ engine }: { engine: Engine }): JSX.Element {
  const { plumbline, job, setup, changeSetup, run, report } = engine;
  const [listing, setListing] = useState<Listing>();
  const [isOver, setIsOver] = useState(false);
  const isBusy = job !== undefined;
  const refresh = (): Promise<void> =>
    plumbline.library.list({ limit: MOST_LISTED }).then(setListing, report);
  useEffect(() => void refresh(), [plumbline, isBusy]);

  const add = (chosen: FileList | null | undefined): void => {
    const files = [...(chosen ?? [])];
    if (files.length === 0 || isBusy) return;
    run(async (signal) => (await plumbline.library.add(files, { signal })).refused);
  };
  const remove = (id: string): void => void plumbline.library.remove([id]).then(refresh, report);
  const unlisted = listing ? listing.total - listing.documents.length : 0;
  return (
    <section class="pane" aria-labelledby="evidence-heading">
      <h2 id="evidence-heading">Evidence</h2>
      <label
        class={isOver ? 'drop over' : 'drop'}
        onDragOver={(event) => {
          event.preventDefault();
          setIsOver(!isBusy);
        }}
        onDragLeave={() => setIsOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setIsOver(false);
          add(event.dataTransfer?.files);
        }}
      >
        <input
          type="file"
          multiple
          disabled={isBusy}
          onChange={({ currentTarget }) => {
            add(currentTarget.files);
            currentTarget.value = '';
          }}
        />
        <strong>
          Drop documents here, or <u>choose files</u>
        </strong>
        <span class="facts">
          PDF, pictures, Word, spreadsheets, e-mail, captions, HTML, text, CSV or JSON. They stay in
          this browser.
        </span>
      </label>
      {listing && listing.total > 0 && (
        <ul class="documents" aria-label="Your documents">
          {listing.documents.map(({ id, title }) => (
            <li key={id}>
              <span dir="auto">{title || id}</span>
              <button aria-label={`Remove ${title || id}`} onClick={() => remove(id)}>
                Remove
              </button>
            </li>
          ))}
          {unlisted > 0 && <li class="facts">And {counted(unlisted, 'more document')}</li>}
        </ul>
      )}
      <label class="choice">
        <input
          type="checkbox"
          checked={setup.asksWikipedia}
          disabled={isBusy}
          onChange={() => changeSetup({ asksWikipedia: !setup.asksWikipedia })}
        />
        <span>
          Also search Wikipedia
          <span class="facts">It is sent keywords from each claim.</span>
        </span>
      </label>
      <Llm engine={engine} />
    </section>
  );
}
