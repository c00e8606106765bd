import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';

export function Section(props: {
  title: string;
  about: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="setting">
      <div>
        <h2>{props.title}</h2>
        <p class="hint">{props.about}</p>
      </div>
      <div class="fields">{props.children}</div>
    </section>
  );
}

export function Choice(props: {
  name: string;
  about: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
}): JSX.Element {
  return (
    <label class="choice">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      <strong>{props.name}</strong>
      <span class="hint">{props.about}</span>
    </label>
  );
}

export function Field(props: {
  name: string;
  type: 'url' | 'password' | 'text';
  value: string | undefined;
  onInput: (value: string | undefined) => void;
  placeholder?: string;
  required?: boolean;
}): JSX.Element {
  const { name, value, onInput, ...attributes } = props;
  return (
    <label class="field">
      {name}
      <input
        {...attributes}
        value={value ?? ''}
        autocomplete="off"
        spellcheck={false}
        onInput={({ currentTarget }) => onInput(currentTarget.value.trim() || undefined)}
      />
    </label>
  );
}

/** A server that turns browsers away looks like a broken network, so this offers access to it. */
export function ServerFailure(props: {
  failure: Failure;
  address: string | undefined;
  onAllowed: () => void;
}): JSX.Element {
  const { failure, address, onAllowed } = props;
  const url = URL.parse(address ?? '');
  const pattern = url && /^https?:$/.test(url.protocol) && `${url.protocol}//${url.hostname}/*`;
  const [isAllowed, setAllowed] = useState(true);
  useEffect(() => {
    if (pattern) void chrome.permissions.contains({ origins: [pattern] }).then(setAllowed);
  }, [pattern, failure]);
  const ask = async (origin: string): Promise<void> => {
    if (await chrome.permissions.request({ origins: [origin] })) onAllowed();
  };
  return (
    <FailureNote failure={failure}>
      {pattern && !isAllowed && ['network', 'model'].includes(failure.kind) && (
        <button type="button" onClick={() => void ask(pattern)}>
          Allow access to {url.hostname}
        </button>
      )}
    </FailureNote>
  );
}
