import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Failure, ModelProgress } from '../core-types';
import { toFailure } from '../failure';
import { Download } from './download';
import { megabytes } from './format';

export interface LanguageTerms {
  /** What is still to be downloaded. */
  bytes: number;
  /** Their names, if the host knows them. */
  languages?: string[];
}

/** Present while the languages are being added. */
export interface Adding {
  download?: ModelProgress;
  indexing?: { done: number; total: number };
}

export interface LanguageHost {
  terms(): Promise<LanguageTerms>;
  /** Downloads the models, and switches them on. */
  add(): Promise<unknown>;
  cancel(): void;
}

interface Props {
  host: LanguageHost;
  adding?: Adding;
  /** Why it is offered. */
  cause?: string;
  /** Checks again. */
  onAdded?: () => void;
  showFailure: (failure: Failure, retry: () => void) => ComponentChildren;
}

export function LanguageOffer({ host, adding, cause, onAdded, showFailure }: Props): JSX.Element {
  const [terms, setTerms] = useState<LanguageTerms>();
  const [stage, setStage] = useState<'asked' | 'added'>();
  const [failure, setFailure] = useState<Failure>();
  const report = (error: unknown): void => {
    const failure = toFailure(error);
    setStage(undefined);
    if (failure.kind !== 'cancelled') setFailure(failure);
  };
  const isBusy = !!adding || stage === 'asked';
  useEffect(() => void (isBusy || host.terms().then(setTerms, report)), [isBusy]);
  // Not before the host has been drawn with its new settings.
  useEffect(() => void (stage === 'added' && onAdded?.()), [stage]);
  const add = (): void => {
    setFailure(undefined);
    setStage('asked');
    host.add().then(() => setStage('added'), report);
  };
  const languages = terms?.languages && new Intl.ListFormat('en-GB').format(terms.languages);
  const action = terms?.bytes ? `Download ${megabytes(terms.bytes)}` : 'Switch them on';
  return (
    <div class="language-offer" role="group" aria-label="Other languages">
      <p>
        {cause && <strong>{cause} </strong>}
        {terms?.bytes === 0 ? 'Models on this device can read' : 'One optional download reads'}{' '}
        {languages ?? 'it'}
        {terms?.bytes === 0 ? '.' : ', on this device and with no key.'}
      </p>
      {adding?.download && <Download progress={adding.download} />}
      {adding?.indexing && !adding.download && (
        <label class="download">
          <span>Indexing your library</span>
          <progress value={adding.indexing.done} max={adding.indexing.total} />
        </label>
      )}
      <div class="actions">
        {/* One button, so that the keyboard stays on it. */}
        <button
          type="button"
          class={isBusy || !cause ? undefined : 'primary'}
          disabled={!terms && !isBusy}
          onClick={isBusy ? () => host.cancel() : add}
        >
          {isBusy ? 'Cancel the download' : cause ? `${action} and check again` : action}
        </button>
      </div>
      {failure && showFailure(failure, add)}
    </div>
  );
}
