import type { JSX } from 'preact';
import { FailureNote } from '../../../pkg/views/failure-note';
import { megabytes } from '../../../pkg/views/format';
import { callEngine } from '../../shared/engine';
import { hasRoomForLargeJudge } from '../../shared/memory';
import { loadPreferences, updatePreferences } from '../../shared/preferences';
import { useLoaded, useRefusal, useRevision } from '../use-loaded';

/** The size of the download, for someone who uses the light judge and has never chosen it. */
async function bytesOnOffer(): Promise<number | undefined> {
  const engine = (await loadPreferences())?.engine;
  if (!engine?.use_judge || engine.judge || hasRoomForLargeJudge() === false) return undefined;
  const { models } = await callEngine('setup_info', null);
  return models.find(({ role }) => role === 'large_judge')?.download_bytes;
}

export function JudgeOffer(): JSX.Element | null {
  const [revision, revise] = useRevision();
  const { value: bytes } = useLoaded([revision], bytesOnOffer);
  const { attempt, refusal } = useRefusal();
  if (bytes === undefined) return null;
  const decline = (): Promise<void> =>
    updatePreferences(({ engine }) => ({ engine: { judge: 'light', ...engine } })).then(revise);
  return (
    <aside class="offer" aria-label="The large judge">
      <p>
        <strong>A large judge settles more claims.</strong> It is slower, and a download of{' '}
        {megabytes(bytes)}.
      </p>
      <div class="actions">
        <a href="setup.html" target="_blank">
          Choose it in Settings
        </a>
        <button onClick={() => attempt(decline)}>Keep the light judge</button>
      </div>
      {refusal && <FailureNote failure={refusal} />}
    </aside>
  );
}
