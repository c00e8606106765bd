import type { JSX } from 'preact';
import type { ModelInfo, ModelProgress, Role } from '../../../pkg/core-types';
import { Download } from '../../../pkg/views/download';
import { megabytes } from '../../../pkg/views/format';

const PURPOSES: Record<Role, string> = {
  embedder: 'Embedder: finds passages by meaning',
  ranker: 'Ranker: keeps those on the subject',
  judge: 'Judge: weighs them against the claim',
  large_judge: 'Large judge: weighs them against the claim',
  tagger: 'Name tagger: finds the names to replace with pseudonyms',
};

interface Props {
  models: ModelInfo[];
  progress: ModelProgress[];
  useJudge: boolean;
}

export function Models({ models, progress, useJudge }: Props): JSX.Element {
  return (
    <ul class="models">
      {models.map(({ role, name, licence, download_bytes, installed }) => {
        const latest = progress.find((model) => model.role === role);
        const size = role === 'judge' && !useJudge ? 'Skipped' : megabytes(download_bytes);
        return (
          <li key={role}>
            <strong>{PURPOSES[role]}</strong>
            <span class="size">{installed ? 'Installed' : size}</span>
            <span class="hint">
              {name} · {licence}
            </span>
            {latest && !installed && <Download progress={latest} />}
          </li>
        );
      })}
    </ul>
  );
}
