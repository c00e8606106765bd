import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Document, Failure } from '../../core-types';
import { toFailure } from '../../failure';
import { Choice } from '../choice';
import { FailureNote } from '../failure-note';
import type { WorkbenchHost } from './host';

interface Props {
  host: WorkbenchHost;
  areInterviews: boolean;
  onInterviews: (areInterviews: boolean) => void;
  isReading: boolean;
  onReading: (isReading: boolean) => void;
  onRead: (documents: Document[]) => unknown;
}

/** Reads files and addresses. One that cannot be read keeps no other out. */
export function Adder(props: Props): JSX.Element {
  const { host, isReading, onReading, onRead } = props;
  const life = useMemo(() => new AbortController(), []);
  useEffect(() => () => life.abort(), [life]);
  const [url, setUrl] = useState('');
  const [problems, setProblems] = useState<Failure[]>([]);

  const read = async (sources: (File | string)[]): Promise<void> => {
    const met: Failure[] = [];
    onReading(true);
    for (const source of sources) {
      try {
        const { documents, problems } = await host.read(source, life.signal);
        met.push(...problems);
        if (documents.length === 0) continue;
        await onRead(documents);
        if (typeof source === 'string') setUrl('');
      } catch (error) {
        met.push(toFailure(error));
      }
    }
    setProblems(met);
    onReading(false);
  };
  const readUrl = (): void => void (url.trim() && !isReading && read([url.trim()]));
  return (
    <div class="bench-adder">
      <Choice
        isOn={props.areInterviews}
        onChange={props.onInterviews}
        hint="Tick this first, and the names in them stay on this device."
      >
        I am adding interviews
      </Choice>
      <div class="bench-row">
        <label class="bench-file">
          <input
            type="file"
            multiple
            aria-disabled={isReading}
            onClick={(event) => isReading && event.preventDefault()}
            onChange={({ currentTarget }) => {
              void read([...(currentTarget.files ?? [])]);
              currentTarget.value = '';
            }}
          />
          Add files…
        </label>
        <input
          type="text"
          inputMode="url"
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
        {isReading ? 'Reading…' : ''}
      </p>
      {problems.map((failure) => (
        <FailureNote failure={failure} />
      ))}
    </div>
  );
}
