import type { JSX } from 'preact';
import type { Disclosure } from '../core-types';

export function DisclosureView({ disclosure }: { disclosure: Disclosure }): JSX.Element | null {
  if (disclosure.summary.length === 0) return null;
  return (
    <section class="disclosure">
      <h3>Disclosure</h3>
      <ul>
        {disclosure.summary.map((sentence) => (
          <li>{sentence}</li>
        ))}
      </ul>
    </section>
  );
}
