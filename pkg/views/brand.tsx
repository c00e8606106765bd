import type { JSX } from 'preact';

export function Brand(): JSX.Element {
  return (
    <span class="brand">
      <svg viewBox="0 0 12 24" aria-hidden="true">
        <path d="M5.4 0h1.2v7H8v2l3 3.5L6 24 1 12.5 4 9V7h1.4z" />
      </svg>
      Plumbline
    </span>
  );
}
