import type { JSX } from 'preact';
import type { Disclosure } from '../core-types';

export function DisclosureView({ disclosure }: { disclosure: Disclosure }): JSX.Element | null {
  if (disclosure.summary.length === 0) return null;
  return (
    <details class="fold disclosure">
      <summary>What was searched and quoted</summary>
      <ul>
        {disclosure.summary.map((sentence) => (
          <li>{sentence}</li>
        ))}
      </ul>
    </details>
  );
}
