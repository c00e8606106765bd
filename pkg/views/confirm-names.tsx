import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AddedName, NameConfirmation, NameKind, NameReview } from '../core-types';
import { FailureNote } from './failure-note';
import { counted, megabytes } from './format';
import { useWork } from './use-work';

export interface NamesHost {
  /** The size of the name tagger, if it is still to be downloaded. */
  bytes?: number;
  review(id: string): Promise<NameReview[]>;
  confirm(confirmation: NameConfirmation): Promise<unknown>;
}

interface Props {
  host: NamesHost;
  id: string;
  /** Names the interview, and says why it waits. */
  cause: string;
  onConfirmed?: () => void;
}

/** Shows the names found in an interview in another language, for her to correct and confirm. */
export function ConfirmNames({ host, id, cause, onConfirmed }: Props): JSX.Element {
  const [review, setReview] = useState<NameReview>();
  const [isDone, setDone] = useState(false);
  const { attempt, failure, isBusy } = useWork();
  if (isDone) return <p role="status">The names are confirmed. It can be sent now.</p>;
  const open = (): void => attempt(async () => setReview((await host.review(id))[0]));
  const confirm = (changes: Omit<NameConfirmation, 'id'>): void =>
    attempt(async () => {
      await host.confirm({ id, ...changes });
      setDone(true);
      onConfirmed?.();
    });
  const action = host.bytes
    ? `Download ${megabytes(host.bytes)} and review its names`
    : 'Review its names';
  return (
    <div class="failure confirm-names" role="group" aria-label="Names to confirm">
      <p role="alert">
        <strong>{cause}</strong> It is sent only once you have confirmed its names.
      </p>
      {review ? (
        <Names review={review} onConfirm={confirm} />
      ) : (
        <div class="actions">
          <button type="button" onClick={open}>
            {isBusy ? 'Finding the names…' : action}
          </button>
        </div>
      )}
      {failure && <FailureNote failure={failure} />}
    </div>
  );
}

function Names(props: {
  review: NameReview;
  onConfirm: (changes: Omit<NameConfirmation, 'id'>) => void;
}): JSX.Element {
  const { text, names } = props.review;
  const [added, setAdded] = useState<AddedName[]>([]);
  const [unticked, setUnticked] = useState<string[]>([]);
  const [typed, setTyped] = useState('');
  const [kind, setKind] = useState<NameKind>('person');
  const name = typed.trim();
  const isNew = !!name && ![...names, ...added].some((it) => it.name === name);
  // What she has typed counts, also if she has not pressed "Add".
  const own = isNew ? [...added, { name, kind }] : added;
  const isOut = (it: AddedName): boolean => unticked.includes(it.name) && it.name !== name;
  const add = (): void => {
    setAdded(own);
    setUnticked(unticked.filter((it) => it !== name));
    setTyped('');
  };
  const changes = {
    add: own.filter((it) => !isOut(it)),
    remove: names.filter(isOut).map((it) => it.name),
  };
  const guesses = names.filter(({ is_guess }) => is_guess);
  const group = (legend: string, listed: AddedName[]): JSX.Element | false =>
    listed.length > 0 && (
      <fieldset class="options">
        <legend>{legend}</legend>
        {listed.map((it) => (
          <label key={it.name} dir="auto">
            <input
              type="checkbox"
              checked={!unticked.includes(it.name)}
              onChange={({ currentTarget: { checked } }) =>
                setUnticked(
                  checked ? unticked.filter((o) => o !== it.name) : [...unticked, it.name],
                )
              }
            />
            {it.name}
          </label>
        ))}
      </fieldset>
    );
  return (
    <>
      <p>Each ticked name gets a pseudonym. Read the interview, and add any that is missing.</p>
      {text && (
        <div class="interview-text" dir="auto" role="region" aria-label="Interview" tabIndex={0}>
          {text}
        </div>
      )}
      {group(
        'Found by the tagger',
        names.filter(({ is_guess }) => !is_guess),
      )}
      {group('Guessed from capitals', guesses)}
      {group('Added by you', added)}
      <div class="actions">
        <input
          dir="auto"
          aria-label="A missing name"
          placeholder="A missing name"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          onKeyDown={({ key }) => key === 'Enter' && add()}
        />
        <select
          aria-label="Kind of the missing name"
          value={kind}
          onChange={({ currentTarget }) => setKind(currentTarget.value as NameKind)}
        >
          <option value="person">Person</option>
          <option value="organization">Organisation</option>
        </select>
        <button type="button" onClick={add}>
          Add
        </button>
      </div>
      <div class="actions">
        <button type="button" class="primary" onClick={() => props.onConfirm(changes)}>
          Confirm {counted(names.length - changes.remove.length + changes.add.length, 'name')}
        </button>
        {guesses.length > 0 && (
          <button
            type="button"
            onClick={() => setUnticked([...unticked, ...guesses.map((it) => it.name)])}
          >
            Untick the guesses
          </button>
        )}
      </div>
    </>
  );
}
