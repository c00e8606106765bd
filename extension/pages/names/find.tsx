import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { JobEvent, NameList } from '../../../pkg/core-types';
import { Download } from '../../../pkg/views/download';
import { counted, megabytes } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import type { Progress } from '../../shared/library';
import { ServerFailure } from '../setup/controls';
import { useRefusal } from '../use-loaded';
import { useWatch } from '../use-watch';

interface Props {
  list: NameList;
  isSetUp: boolean;
  onFound: () => void;
}

/** Fetches the tagger if need be, and has it read the interviews. */
export function FindNames({ list, isSetUp, onFound }: Props): JSX.Element {
  const { tagger, unread_interviews: unread } = list;
  const [progress, setProgress] = useState<Progress>();
  const { attempt, refusal } = useRefusal();
  const { latest: readiness } = useWatch(callEngine, 'watch_readiness', null);
  const download = readiness?.models.find(
    ({ role, stage }) => role === 'tagger' && stage !== 'ready',
  );

  async function find(): Promise<void> {
    const onEvent = (event: JobEvent): void => {
      if (event.type === 'indexing') setProgress(event);
    };
    setProgress({ done: 0, total: 1 });
    try {
      await callEngine('find_names', null, { onEvent });
      // With no interview to read, only a text has the tagger fetched.
      if (unread === 0) await callEngine('preview_text', { text: 'Plumbline', is_private: true });
      onFound();
    } finally {
      setProgress(undefined);
    }
  }

  return (
    <div class="activity">
      <div class="job">
        <p role="status">
          {unread > 0
            ? `The names in ${counted(unread, 'interview')} are not listed yet.`
            : 'The name tagger is not installed yet.'}{' '}
          <span class="hint">
            The next job that sends text sees to this first. The tagger is {tagger.name} (
            {tagger.licence}).
          </span>
        </p>
        {isSetUp ? (
          <button class="primary" disabled={!!progress} onClick={() => attempt(find)}>
            {tagger.installed
              ? 'Find the names'
              : `Download ${megabytes(tagger.download_bytes)} and find the names`}
          </button>
        ) : (
          <a href="setup.html">Finish the set-up</a>
        )}
      </div>
      {progress && download && <Download progress={download} />}
      {progress && !download && (
        <label class="download">
          <span>Reading the interviews</span>
          <progress value={progress.done} max={progress.total} />
        </label>
      )}
      {refusal && <ServerFailure failure={refusal} onAllowed={() => attempt(find)} />}
    </div>
  );
}
