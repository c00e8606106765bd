import type { JSX } from 'preact';

export const PAGE_SIZE = 50;

/** Pages count from 0. */
export function lastPageOf(total: number): number {
  return Math.max(Math.ceil(total / PAGE_SIZE) - 1, 0);
}

export function Pager(props: {
  page: number;
  total: number;
  onTurn: (page: number) => void;
}): JSX.Element | null {
  const { page, onTurn } = props;
  const lastPage = lastPageOf(props.total);
  if (lastPage === 0) return null;
  return (
    <nav class="toolbar" aria-label="Pages">
      <button type="button" disabled={page === 0} onClick={() => onTurn(page - 1)}>
        Previous
      </button>
      <span class="hint">
        Page {page + 1} of {lastPage + 1}
      </span>
      <button type="button" disabled={page >= lastPage} onClick={() => onTurn(page + 1)}>
        Next
      </button>
    </nav>
  );
}
