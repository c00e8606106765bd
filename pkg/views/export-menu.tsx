import type { JSX } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import type { ExportFormat } from '../core-types';
import { contentOf } from '../files/content-of';
import { Choice } from './choice';
import { FailureNote } from './failure-note';
import type { ExportChoice, Exporter } from './record';
import { saveFile } from './save-file';
import { useWork } from './use-work';

const FORMATS: Record<ExportFormat, [name: string, hint: string]> = {
  docx: ['Word', 'The draft, with a comment on each finding'],
  html: ['HTML', 'One page, to read or print'],
  markdown: ['Markdown', 'To edit'],
  text: ['Plain text', 'The result, with quotes and links'],
  json: ['JSON', 'All of it, to verify again'],
  csv: ['CSV', 'A row for each citation'],
  ris: ['RIS', 'For Zotero and Mendeley'],
  bibtex: ['BibTeX', 'The cited sources'],
  'claim-review': ['ClaimReview', 'Verdicts that you approved'],
};

interface Props {
  exporter: Exporter;
  /** ClaimReview is of verdicts, which a debate or a briefing does not have. */
  hasVerdicts?: boolean;
  /** One draft, which alone can be a Word file. */
  isDraft?: boolean;
}

export function ExportMenu({ exporter, isDraft, hasVerdicts = !isDraft }: Props): JSX.Element {
  const group = useId();
  const saveButton = useRef<HTMLButtonElement>(null);
  const [choice, setChoice] = useState<ExportChoice>({ format: isDraft ? 'docx' : 'html' });
  const [outcome, setOutcome] = useState<{ saved?: string; withheld?: string[] }>({});
  const { isBusy, failure, attempt } = useWork();
  const { format, anonymize = false, without_notes = false, imprint } = choice;
  const formats = (Object.keys(FORMATS) as ExportFormat[]).filter(
    (one) => (isDraft || one !== 'docx') && (hasVerdicts || one !== 'claim-review'),
  );
  const choose = (change: Partial<ExportChoice>): void => {
    setChoice({ ...choice, ...change });
    setOutcome({});
  };
  // Consent is for one file, and is never remembered.
  const save = (include_private: boolean): void =>
    attempt(async () => {
      const { file, private_sources } = await exporter({ ...choice, include_private });
      if (file) saveFile(file, file.bytes ?? (await contentOf(file)));
      setOutcome(file ? { saved: file.name } : { withheld: private_sources });
    });
  const imprintField = (name: 'organisation' | 'url', label: string): JSX.Element => (
    <label class="entry-field">
      {label}
      <input
        type={name === 'url' ? 'url' : 'text'}
        value={imprint?.[name] ?? ''}
        onInput={({ currentTarget }) =>
          choose({ imprint: { ...imprint, [name]: currentTarget.value || undefined } })
        }
      />
    </label>
  );
  return (
    <form
      class="export-menu"
      onSubmit={(event) => {
        event.preventDefault();
        save(false);
      }}
    >
      <fieldset class="options">
        <legend>Format</legend>
        {formats.map((one) => (
          <Choice
            group={group}
            isOn={one === format}
            onChange={() => choose({ format: one })}
            hint={FORMATS[one][1]}
          >
            {FORMATS[one][0]}
          </Choice>
        ))}
      </fieldset>
      {format === 'claim-review' && imprintField('organisation', 'Your organisation')}
      {format === 'claim-review' && imprintField('url', 'Address of the published fact check')}
      <Choice
        isOn={anonymize}
        onChange={(isOn) => choose({ anonymize: isOn })}
        hint="Only protected names are replaced: those in interviews and notes, or all if you hide every name."
      >
        Pseudonyms in place of real names
      </Choice>
      <Choice
        isOn={without_notes}
        onChange={(isOn) => choose({ without_notes: isOn })}
        hint="Your rulings stay, without their reasons."
      >
        Leave out my notes
      </Choice>
      <div class="actions">
        <button class="primary" ref={saveButton}>
          Save file
        </button>
        <span class="facts" aria-live="polite">
          {isBusy ? 'Writing…' : outcome.saved && `Saved as ${outcome.saved}.`}
        </span>
      </div>
      {outcome.withheld && (
        <div class="caution" role="alert">
          <p>
            <strong>Nothing is saved yet.</strong> The file would hold private text from:
          </p>
          <ul>
            {outcome.withheld.map((title) => (
              <li dir="auto">{title || 'Untitled'}</li>
            ))}
          </ul>
          {/* Either answer takes these buttons away, and the keyboard must not go with them. */}
          <div class="actions" onClick={() => saveButton.current?.focus()}>
            <button type="button" onClick={() => save(true)}>
              Save with private text
            </button>
            <button type="button" onClick={() => setOutcome({})}>
              Don’t save
            </button>
          </div>
        </div>
      )}
      {failure && <FailureNote failure={failure} />}
    </form>
  );
}
