import type { JSX } from 'preact';
import type { CollectionInfo } from '../../../pkg/core-types';
import { Choice } from '../setup/controls';

interface Props {
  collections: CollectionInfo[];
  total: number;
  shown: string | undefined;
  onShow: (collection: string | undefined) => void;
  /** Those that checks search by default. Missing before the first run. */
  chosen: string[] | undefined;
  onChoose: (collection: string, isOn: boolean) => void;
}

export function Collections({
  collections,
  total,
  shown,
  onShow,
  chosen,
  onChoose,
}: Props): JSX.Element {
  const link = (name: string | undefined, documents: number): JSX.Element => (
    <button key={name} aria-current={name === shown} onClick={() => onShow(name)}>
      <span>{name ?? 'All documents'}</span>{' '}
      <span class="size">{documents.toLocaleString('en')}</span>
    </button>
  );
  return (
    <aside>
      <nav aria-label="Collections">
        {link(undefined, total)}
        {collections.map(({ name, documents }) => link(name, documents))}
      </nav>
      <datalist id="collections">
        {collections.map(({ name }) => (
          <option value={name} />
        ))}
      </datalist>
      {chosen && collections.length > 0 && (
        <fieldset>
          <legend>Searched by default</legend>
          <p class="hint">
            {chosen.length > 0
              ? 'Checks search only those ticked.'
              : 'With none ticked, checks search the whole library.'}
          </p>
          {collections.map(({ name }) => (
            <Choice
              key={name}
              name={name}
              about=""
              checked={chosen.includes(name)}
              onChange={(isOn) => onChoose(name, isOn)}
            />
          ))}
        </fieldset>
      )}
    </aside>
  );
}
