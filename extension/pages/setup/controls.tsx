import type { ComponentChildren, JSX } from 'preact';
import type { Failure } from '../../../pkg/core-types';
import { FailureNote } from '../../../pkg/views/failure-note';
import { grantFor, grantOf } from '../../shared/host-access';
import { useGrant } from '../use-grant';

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
  type: 'url' | 'email' | 'password' | 'text';
  value: string | undefined;
  onInput: (value: string | undefined) => void;
  placeholder?: string;
  required?: boolean;
  hint?: string;
  /** For words, which a space may yet be typed after. */
  hasSpaces?: boolean;
}): JSX.Element {
  const { name, value, onInput, hint, hasSpaces, ...attributes } = props;
  const tidy = (typed: string): string => (hasSpaces ? typed.trimStart() : typed.trim());
  return (
    <div>
      {' '}
      <label class="field">
        {name}
        <input
          {...attributes}
          value={value ?? ''}
          autocomplete="off"
          spellcheck={false}
          onInput={({ currentTarget }) => onInput(tidy(currentTarget.value) || undefined)}
        />
      </label>
      {hint && <p class="hint">{hint}</p>}
    </div>
  );
}

export function Menu<Value extends string>(props: {
  name: string;
  /** What the empty choice is called. */
  none: string;
  choices: Record<Value, string>;
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}): JSX.Element {
  return (
    <label class="field">
      {props.name}
      <select
        value={props.value ?? ''}
        onChange={({ currentTarget }) =>
          props.onChange((currentTarget.value as Value) || undefined)
        }
      >
        <option value="">{props.none}</option>
        {Object.entries<string>(props.choices).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

/** A server that turns browsers away looks like a broken network, so this offers access to it. */
export function ServerFailure(props: {
  failure: Failure;
  /** The server that was called, if the failure does not say. */
  address?: string;
  onAllowed: () => void;
  children?: ComponentChildren;
}): JSX.Element {
  const { failure, address, onAllowed } = props;
  const grant = grantFor(failure) ?? (failure.kind === 'network' ? grantOf(address) : undefined);
  const ask = useGrant(grant);
  return (
    <FailureNote failure={failure}>
      {grant && ask && (
        <>
          <button type="button" onClick={() => ask(onAllowed)}>
            Allow access to {grant.name}
          </button>
          <span class="hint">Most servers answer an extension only with this permission.</span>
        </>
      )}
      {props.children}
    </FailureNote>
  );
}
