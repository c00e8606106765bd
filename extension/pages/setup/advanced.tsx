import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { toFailure } from '../../../pkg/failure';
import { callEngine } from '../../shared/engine';
import { Field } from './controls';

export function AllowedOrigins(props: {
  origins: string[];
  onChange: (origins: string[]) => void;
}): JSX.Element {
  const [typed, setTyped] = useState(props.origins.join(', '));
  return (
    <Field
      name="Local origins whose links may be read"
      type="text"
      value={typed}
      hasSpaces
      placeholder="http://wiki.lan:8080, http://localhost:3000"
      hint="A page's links to this computer or your own network are followed only if listed here."
      onInput={(text = '') => {
        setTyped(text);
        props.onChange(text.split(/[\s,]+/).filter(Boolean));
      }}
    />
  );
}

export function ForgetResults(): JSX.Element {
  const [note, setNote] = useState('A claim that was checked lately is answered from its result.');
  const forget = (): void =>
    void callEngine('clear_cache', null).then(
      () => setNote('Forgotten. Each claim will be checked afresh.'),
      (error: unknown) => setNote(toFailure(error).message),
    );
  return (
    <div class="actions">
      <button type="button" onClick={forget}>
        Forget recent results
      </button>
      <span class="hint" role="status">
        {note}
      </span>
    </div>
  );
}
