import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { NameCorrection, NameKind } from '../../../pkg/core-types';

interface Props {
  /** Words that were selected in the preview. */
  picked: string;
  onCorrect: (correction: NameCorrection) => void;
}

/** Hides a name that the tagger has missed. */
export function Protect({ picked, onCorrect }: Props): JSX.Element {
  const [name, setName] = useState('');
  const [kind, setKind] = useState<NameKind>('person');
  useEffect(() => setName(picked), [picked]);
  return (
    <form
      class="actions"
      onSubmit={(event) => {
        event.preventDefault();
        onCorrect({ action: 'protect', name, kind });
        setName('');
      }}
    >
      <input
        required
        aria-label="A name to hide"
        placeholder="A name to hide"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <select
        aria-label="Kind of name"
        value={kind}
        onChange={({ currentTarget }) => setKind(currentTarget.value as NameKind)}
      >
        <option value="person">Person</option>
        <option value="organization">Organisation</option>
      </select>
      <button>Hide</button>
    </form>
  );
}
