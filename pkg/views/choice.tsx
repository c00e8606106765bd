import type { ComponentChildren, JSX } from 'preact';

interface Props {
  isOn: boolean;
  onChange: (isOn: boolean) => void;
  /** Makes it a radio button of this group. */
  group?: string;
  hint?: string;
  children: ComponentChildren;
}

export function Choice({ isOn, onChange, group, hint, children }: Props): JSX.Element {
  return (
    <label class="option">
      <input
        type={group ? 'radio' : 'checkbox'}
        name={group}
        checked={isOn}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>
        {children}
        {hint && <span class="facts"> {hint}</span>}
      </span>
    </label>
  );
}
