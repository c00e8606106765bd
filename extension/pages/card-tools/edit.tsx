import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { call } from '../../shared/connection';
import type { ListedClaim } from '../../shared/protocol';
import { useAttempt } from './use-attempt';

/** The claim's words, its date and the collections to search. */
export function EditClaim({ listed }: { listed: ListedClaim }): JSX.Element {
  const { id, claim, terms } = listed;
  const shownDate = claim.state === 'checked' ? claim.as_of : (terms.date ?? '');
  const [text, setText] = useState(claim.text);
  const [date, setDate] = useState(shownDate);
  const [chosen, setChosen] = useState(terms.collections);
  const [known, setKnown] = useState<string[]>([]);
  const { attempt, note } = useAttempt();
  useEffect(() => {
    // A library that cannot be opened is named by the check itself.
    call('list_collections', null).then(setKnown, () => undefined);
  }, []);
  const collections = terms.against ? [] : [...new Set([...known, ...terms.collections])];
  const toggle = (name: string): void =>
    setChosen(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);

  function submit(event: Event): void {
    event.preventDefault();
    const change = { text, date: date === shownDate ? undefined : date, collections: chosen };
    attempt(() => call('recheck', { id, change }));
  }

  return (
    <form onSubmit={submit}>
      <label>
        Claim
        <textarea
          dir="auto"
          required
          value={text}
          onInput={(e) => setText(e.currentTarget.value)}
        />
      </label>
      {collections.length > 0 && (
        <fieldset>
          <legend>Collections to search{chosen.length === 0 && ': the whole library'}</legend>
          {collections.map((name) => (
            <label key={name}>
              <input
                type="checkbox"
                checked={chosen.includes(name)}
                onChange={() => toggle(name)}
              />
              {name}
            </label>
          ))}
        </fieldset>
      )}
      <div class="field-row">
        <label>
          As of
          <input
            type="date"
            max="9999-12-31"
            required={shownDate !== ''}
            value={date}
            onInput={(e) => setDate(e.currentTarget.value)}
          />
        </label>
        <button>Check again</button>
      </div>
      {terms.editedFrom !== undefined && text !== terms.editedFrom && (
        <button type="button" class="quiet" onClick={() => setText(terms.editedFrom ?? text)}>
          Put back the page’s claim
        </button>
      )}
      {note}
    </form>
  );
}
