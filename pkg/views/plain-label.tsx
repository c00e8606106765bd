import type { JSX } from 'preact';

/** Stands where a badge would, for what is no verdict and no work in progress. */
export function PlainLabel({ children }: { children: string }): JSX.Element {
  return <span class="plain-label">{children}</span>;
}
