import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface Props {
  name: string;
  isMain?: boolean;
  /** It asks for a folder, and gives every file in it. */
  isFolder?: boolean;
  onPick: (files: File[]) => void;
}

/** A button that asks for files. */
export function Picker({ name, isMain, isFolder, onPick }: Props): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={isMain ? 'primary' : undefined}
        onClick={() => input.current?.click()}
      >
        {name}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        {...(isFolder && { webkitdirectory: true })}
        hidden
        aria-label={name}
        onChange={({ currentTarget }) => {
          onPick([...(currentTarget.files ?? [])]);
          // So that the same file can be picked again.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
