// A key presses the button that shows it, so that no key is hidden and none outlives its button.
import type { ComponentChildren, JSX } from 'preact';

interface Props {
  /** A capital letter, or `Escape`. Without one, it is an ordinary button. */
  letter?: string | false;
  onPress: () => void;
  class?: string;
  children: ComponentChildren;
}

export function KeyButton({ letter, onPress, children, ...rest }: Props): JSX.Element {
  return (
    <button type="button" {...rest} aria-keyshortcuts={letter || undefined} onClick={onPress}>
      {children}
      {letter && <kbd aria-hidden="true">{letter === 'Escape' ? 'Esc' : letter}</kbd>}
    </button>
  );
}

export function pressByKey(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const { key, ctrlKey, metaKey, altKey, repeat, currentTarget } = event;
  const target = event.target as Element;
  if (target.closest('dialog') || altKey) return;
  const isCommand = ctrlKey || metaKey;
  const isTyping = target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
  const letter = !isTyping && /^[a-z]$/i.test(key) && key.toUpperCase();
  const name = isCommand ? key === 'Enter' && 'Control+Enter' : key === 'Escape' ? key : letter;
  if (!name) return;
  const button = currentTarget.querySelector<HTMLElement>(`[aria-keyshortcuts~="${name}"]`);
  if (!button) return;
  event.preventDefault();
  // A key that is held down must not rule on findings that she has not seen.
  if (!repeat || name === 'J' || name === 'K') button.click();
}
