import type { ComponentChildren, JSX } from 'preact';

interface Props {
  takes: 'file' | 'files' | 'folder';
  /** It then stays focusable, and opens nothing. */
  isBusy: boolean;
  onFiles: (files: File[]) => void;
  children: ComponentChildren;
}

/** Such as `.DS_Store`, and the lock that Word puts beside an open file. */
const HIDDEN = /\/(\.|~\$)/;

export function FileButton({ takes, isBusy, onFiles, children }: Props): JSX.Element {
  return (
    <label class="bench-file">
      <input
        type="file"
        multiple={takes !== 'file'}
        {...(takes === 'folder' && { webkitdirectory: true })}
        aria-disabled={isBusy}
        onClick={(event) => isBusy && event.preventDefault()}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          onFiles(files.filter(({ webkitRelativePath }) => !HIDDEN.test(webkitRelativePath)));
          currentTarget.value = '';
        }}
      />
      {children}
    </label>
  );
}
