import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Document, Failure } from '../../core-types';
import { toFailure } from '../../failure';
import { Choice } from '../choice';
import { FailureNote } from '../failure-note';
import { useReading } from '../use-reading';
import { FileButton } from './file-button';
import type { WorkbenchHost } from './host';
import { useDroppedFiles } from './use-dropped-files';

interface Props {
  host: Pick<WorkbenchHost, 'read'>;
  areInterviews: boolean;
  onInterviews: (areInterviews: boolean) => void;
  isReading: boolean;
  onReading: (isReading: boolean) => void;
  /** They come with their marks. */
  onRead: (documents: Document[]) => unknown;
  /** For a caller that shows what could not be read for longer than one reading. */
  onProblems?: (problems: Failure[]) => void;
  /** For a caller that holds the typed address. */
  address?: [string, (address: string) => void];
}

/** Reads files and addresses. One that cannot be read keeps no other out. */
export function Adder(props: Props): JSX.Element {
  const { host, areInterviews, isReading, onReading, onRead } = props;
  const reading = useReading();
  const ownAddress = useState('');
  const [url, setUrl] = props.address ?? ownAddress;
  const [problems, setProblems] = useState<Failure[]>([]);
  const box = useRef<HTMLDivElement>(null);
  const readings = useRef(0);

  const read = async (sources: (File | string)[]): Promise<void> => {
    const met: Failure[] = [];
    readings.current++;
    onReading(true);
    for (const source of sources) {
      try {
        const { documents, problems } = await reading.run((...job) => host.read(source, ...job));
        met.push(...problems);
        if (documents.length === 0) continue;
        await onRead(documents.map((one) => (areInterviews ? { ...one, interview: true } : one)));
        if (typeof source === 'string') setUrl('');
      } catch (error) {
        const failure = toFailure(error);
        if (failure.kind === 'cancelled') break;
        met.push(failure);
      }
    }
    (props.onProblems ?? setProblems)(met);
    onReading(--readings.current > 0);
  };
  useDroppedFiles(box, (files) => void read(files));
  const readUrl = (): void => void (url.trim() && !isReading && read([url.trim()]));
  return (
    <div class="bench-adder" ref={box}>
      <Choice
        isOn={areInterviews}
        onChange={props.onInterviews}
        hint="What you add while this is ticked is marked so, and its names stay on this device."
      >
        I am adding interviews
      </Choice>
      <div class="bench-row">
        <FileButton takes="files" isBusy={isReading} onFiles={(files) => void read(files)}>
          Add files…
        </FileButton>
        <FileButton takes="folder" isBusy={isReading} onFiles={(files) => void read(files)}>
          Add a folder…
        </FileButton>
      </div>
      <div class="bench-row">
        <input
          type="text"
          inputMode="url"
          autocomplete="off"
          aria-label="Address of a page or PDF"
          placeholder="https://…"
          value={url}
          onInput={({ currentTarget }) => setUrl(currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            readUrl();
          }}
        />
        <button type="button" onClick={readUrl}>
          Add URL
        </button>
      </div>
      <p class="facts outcome" aria-live="polite">
        {isReading ? reading.status : ''}
      </p>
      {reading.cancel && (
        <button type="button" onClick={reading.cancel}>
          Cancel
        </button>
      )}
      {problems.map((failure) => (
        <FailureNote failure={failure} />
      ))}
    </div>
  );
}
