import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fail, toFailure } from '../../../pkg/failure';
import { refuseOversized } from '../../../pkg/files/content';
import { counted } from '../../../pkg/views/format';
import { droppedFiles, type NamedFile } from '../../../pkg/views/dropped';
import { callEngine } from '../../shared/engine';
import { type Addition, inbox } from '../../shared/inbox';
import { Picker } from '../picker';
import type { Attempt } from '../use-loaded';
import { DATE_FIELD, givenDate } from './date-field';
import { Zotero } from './zotero';

const FILE_TYPES =
  'PDF, scans, pictures, Word, spreadsheets, e-mail, captions, HTML, Markdown, text, CSV, JSON, RIS, BibTeX';

const named = (files: File[]): NamedFile[] => files.map((file) => ({ name: file.name, file }));

/** As a dropped folder gives them: by their paths, and without what is hidden. */
const inFolder = (files: File[]): NamedFile[] =>
  files
    .map((file) => ({ name: file.webkitRelativePath, file }))
    .filter(({ name }) => !name.includes('/.'));

/** `shown` is the collection on view, into which documents go unless another is typed. */
export function Adding({ shown, attempt }: { shown?: string; attempt: Attempt }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [url, setUrl] = useState('');
  const [date, setDate] = useState('');
  const [interview, setInterview] = useState(false);
  const [isOver, setOver] = useState(false);
  const [copying, setCopying] = useState(0);
  const [showsZotero, setShowsZotero] = useState(false);
  useEffect(() => setTyped(undefined), [shown]);
  const collection = (typed ?? shown)?.trim() || undefined;

  async function send(additions: Addition[]): Promise<void> {
    const published = givenDate(date);
    // A date is of the documents at hand, and would be wrong for the next.
    setDate('');
    const causes: string[] = [];
    setCopying((waiting) => waiting + additions.length);
    for (const addition of additions) {
      try {
        if (addition.kind === 'file') refuseOversized(addition.name, addition.file.size);
        await inbox.put({ ...addition, collection, interview, date: published });
      } catch (error) {
        const { message, next_step } = toFailure(error);
        causes.push(`${addition.name}: ${message} ${next_step}`);
      }
      setCopying((waiting) => waiting - 1);
    }
    await callEngine('resume_library', null);
    if (causes.length > 0)
      throw fail(
        'input',
        `${counted(causes.length, 'file')} could not be added.`,
        causes.join(' '),
      );
  }
  const sendFiles = (files: NamedFile[], kind: 'file' | 'export' = 'file'): Promise<void> =>
    send(files.map((file) => ({ ...file, kind })));

  // Anywhere on the page, or the browser would leave it to show the file.
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      then?: (data: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          setOver(type === 'dragover');
          then?.(event.dataTransfer);
        },
        listening,
      );
    on('dragover');
    on('dragleave');
    on('drop', (data) => attempt(async () => sendFiles(await droppedFiles(data))));
    if (copying > 0) addEventListener('beforeunload', (event) => event.preventDefault(), listening);
    return () => listening.abort();
  }, [collection, interview, date, copying > 0]);

  return (
    <section class="adding" data-over={isOver || undefined}>
      <div class="drop">
        <Picker
          name="Add files"
          isMain
          onPick={(files) => attempt(() => sendFiles(named(files)))}
        />
        <Picker
          name="Add a folder"
          isFolder
          onPick={(files) => attempt(() => sendFiles(inFolder(files)))}
        />
        <p class="hint" role="status">
          {copying > 0
            ? `Taking in ${counted(copying, 'file')}…`
            : `or drop them here: ${FILE_TYPES}.`}
        </p>
        <label class="inline">
          Into collection
          <input
            list="collections"
            placeholder="None"
            value={typed ?? shown ?? ''}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <label class="inline">
          Published
          <input
            {...DATE_FIELD}
            class="date"
            placeholder="As they say"
            value={date}
            onInput={({ currentTarget }) => setDate(currentTarget.value)}
          />
        </label>
        <label class="inline">
          <input
            type="checkbox"
            checked={interview}
            onChange={({ currentTarget }) => setInterview(currentTarget.checked)}
          />
          Interviews: hide their names
        </label>
      </div>
      <form
        class="actions"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(async () => {
            givenDate(date);
            setUrl('');
            await send([{ kind: 'url', name: url.trim() }]);
          });
        }}
      >
        <input
          type="url"
          required
          aria-label="Web address"
          placeholder="https://… a page or a PDF"
          value={url}
          onInput={({ currentTarget }) => setUrl(currentTarget.value)}
        />
        <button>Add the address</button>
        <button
          type="button"
          aria-expanded={showsZotero}
          onClick={() => setShowsZotero(!showsZotero)}
        >
          Zotero…
        </button>
        <Picker
          name="Import an export"
          onPick={(files) => attempt(() => sendFiles(named(files), 'export'))}
        />
      </form>
      {showsZotero && (
        <Zotero
          onAdd={(settings) => {
            attempt(() => send([{ kind: 'zotero', name: 'Zotero', settings }]));
            setShowsZotero(false);
          }}
        />
      )}
    </section>
  );
}
