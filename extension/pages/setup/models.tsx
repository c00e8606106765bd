import type { JSX } from 'preact';
import type { JudgeSize, ModelInfo, ModelProgress, Role } from '../../../pkg/core-types';
import { isNeeded, JUDGE_ROLES } from '../../../pkg/runtime/judges';
import { Download } from '../../../pkg/views/download';
import { megabytes } from '../../../pkg/views/format';
import { hasRoomForLargeJudge } from '../../shared/memory';

const PURPOSES: Partial<Record<Role, string>> = {
  embedder: 'Embedder: finds passages by meaning',
  ranker: 'Ranker: keeps those on the subject',
};

const JUDGES: { size: JudgeSize; title: string; gives: string }[] = [
  {
    size: 'large',
    title: 'Large judge',
    gives: 'Settles more claims, but is slower. Best with 8 GB of memory.',
  },
  {
    size: 'light',
    title: 'Light judge',
    gives: 'Faster, in half the memory. More claims stay UNCERTAIN.',
  },
];

interface Props {
  models: ModelInfo[];
  progress: ModelProgress[];
  /** Nothing, if the judge is skipped. */
  judge: JudgeSize | undefined;
  onJudge: (size: JudgeSize) => void;
}

export function Models({ models, progress, judge, onJudge }: Props): JSX.Element {
  const facts = (model: ModelInfo, gives?: string): JSX.Element => {
    const { role, name, licence, download_bytes, installed } = model;
    const latest = progress.find((other) => other.role === role);
    const size = judge || isNeeded(role, judge) ? megabytes(download_bytes) : 'Skipped';
    return (
      <>
        <span class="size">{installed ? 'Installed' : size}</span>
        {gives && <span class="gives">{gives}</span>}
        <span class="hint">
          {name} · {licence}
        </span>
        {latest && !installed && <Download progress={latest} />}
      </>
    );
  };
  return (
    <>
      <ul class="models">
        {models
          .filter(({ role }) => role in PURPOSES)
          .map((model) => (
            <li key={model.role}>
              <strong>{PURPOSES[model.role]}</strong>
              {facts(model)}
            </li>
          ))}
      </ul>
      <fieldset class="models judges" disabled={!judge}>
        <legend>Judge: weighs them against the claim</legend>
        {JUDGES.map(({ size, title, gives }) => {
          const model = models.find(({ role }) => role === JUDGE_ROLES[size]);
          const isTooBig = size === 'large' && hasRoomForLargeJudge() === false;
          return (
            <div key={size}>
              <label>
                <input
                  type="radio"
                  name="judge"
                  checked={size === judge}
                  onChange={() => onJudge(size)}
                />
                {title}
              </label>
              {model && facts(model, isTooBig ? `${gives} This device has less.` : gives)}
            </div>
          );
        })}
      </fieldset>
    </>
  );
}
