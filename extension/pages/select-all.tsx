import type { JSX } from 'preact';

interface Props {
  selected: number;
  available: number;
  /** What it reads while nothing is selected. */
  children: string;
  onAll: () => void;
  onNone: () => void;
}

export function SelectAll({ selected, available, children, onAll, onNone }: Props): JSX.Element {
  const isAll = available > 0 && selected >= available;
  return (
    <label class="inline">
      <input
        type="checkbox"
        aria-label="Select all"
        checked={isAll}
        indeterminate={!isAll && selected > 0}
        onChange={isAll ? onNone : onAll}
      />
      <span role="status">
        {selected > 0 ? `${selected.toLocaleString('en')} selected` : children}
      </span>
    </label>
  );
}

export function toggled(ids: string[], id: string): string[] {
  return ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];
}
