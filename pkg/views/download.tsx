import type { JSX } from 'preact';
import type { ModelProgress } from '../core-types';
import { megabytes } from './format';

export function Download({ progress }: { progress: ModelProgress }): JSX.Element {
  const { role, stage, done, total } = progress;
  const isDownloading = stage === 'downloading';
  return (
    <label class="download">
      <span>
        {isDownloading ? 'Downloading' : 'Preparing'} the {role.replace('_', ' ')}
      </span>
      <span>{isDownloading && `${megabytes(done)} of ${megabytes(total)}`}</span>
      <progress value={done} max={total} />
    </label>
  );
}
