import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { refuseOversized } from '../../files/content';
import { readDraft } from '../../files/draft';
import { FailureNote } from '../failure-note';
import { useReading } from '../use-reading';
import { useWork } from '../use-work';
import { FileButton } from '../workbench/file-button';
import type { DeskHost } from './host';
import type { Edit, Story } from './story';

interface Props {
  host: DeskHost;
  story: Story;
  edit: Edit;
  /** The caret goes to these words, which stood at `start` when the draft was checked. */
  caret?: { text: string; start: number; within: [from: number, to: number] };
}

/** The draft's text and date, to type or to open from a file. */
export function DraftField({ host, story, edit, caret }: Props): JSX.Element {
  const id = useId();
  const field = useRef<HTMLTextAreaElement>(null);
  const { isBusy, failure, attempt } = useWork();
  const reading = useReading();
  const [displaced, setDisplaced] = useState<Pick<Story, 'text' | 'original'>>();
  useLayoutEffect(() => {
    if (!caret || !field.current) return;
    const { text, start, within } = caret;
    const { value } = field.current;
    const at = value.startsWith(text, start) ? start : value.indexOf(text);
    field.current.focus();
    if (at >= 0) select(field.current, at + within[0], at + within[1]);
  }, [caret?.start]);

  const open = (file: File | undefined): void =>
    file &&
    attempt(async () => {
      const { name, size, type } = file;
      refuseOversized(name, size);
      const bytes = new Uint8Array(await file.arrayBuffer());
      const read = await readDraft({ name, bytes, contentType: type || undefined }, () =>
        reading.run((...job) => host.read(file, ...job)),
      );
      // A text field has neither, and would seem to have changed the text.
      const text = read.text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
      edit((old) => {
        setDisplaced(old.text.trim() && old.text !== text ? old : undefined);
        const original = read.wordFile && { file: read.wordFile, text };
        return { text, original, unread: [...old.unread, ...read.problems] };
      });
    });
  return (
    <div class="bench-fields desk-field">
      <div class="entry-field">
        <label for={id}>Draft</label>
        <textarea
          id={id}
          ref={field}
          dir="auto"
          // Or the browser stores it with the tab, also for a private window.
          autocomplete="off"
          placeholder="Paste the story, with its headline and captions."
          value={story.text}
          onInput={({ currentTarget }) => edit({ text: currentTarget.value })}
          onDrop={(event) => {
            if (!event.dataTransfer?.files.length) return;
            event.preventDefault();
            open(event.dataTransfer.files[0]);
          }}
        />
      </div>
      <div class="actions">
        <FileButton isBusy={isBusy} takes="file" onFiles={([file]) => open(file)}>
          Open a draft…
        </FileButton>
        <span class="facts" aria-live="polite">
          {isBusy ? reading.status : (story.original?.file.name ?? 'Text, Markdown or Word')}
        </span>
        {reading.cancel && (
          <button type="button" onClick={reading.cancel}>
            Cancel
          </button>
        )}
        <label class="entry-field desk-date">
          To be printed on
          <input
            type="date"
            value={story.date}
            onChange={({ currentTarget }) => edit({ date: currentTarget.value })}
          />
        </label>
      </div>
      {displaced && (
        <button
          type="button"
          class="point-link bench-back"
          onClick={() => {
            edit({ text: displaced.text, original: displaced.original });
            setDisplaced(undefined);
          }}
        >
          Put back the text that was here
        </button>
      )}
      {failure && failure.kind !== 'cancelled' && <FailureNote failure={failure} />}
    </div>
  );
}

/** A browser does not scroll to a selection that a script makes, so a copy of the field measures the way. */
function select(field: HTMLTextAreaElement, from: number, to: number): void {
  const copy = field.cloneNode() as HTMLTextAreaElement;
  copy.value = field.value.slice(0, from);
  Object.assign(copy.style, { height: '0', overflowY: 'scroll' });
  field.after(copy);
  const depth = copy.scrollHeight;
  copy.remove();
  field.setSelectionRange(from, to);
  field.scrollTop = depth - field.clientHeight / 2;
}
