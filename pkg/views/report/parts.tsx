// The small pieces of which debates and briefings are built.
import type { ComponentChildren, JSX } from 'preact';
import type { Coverage, Setback } from '../../core-types';

export function Section(props: { heading: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="report-section">
      <h3>{props.heading}</h3>
      {props.children}
    </section>
  );
}

export function Notes({
  heading,
  items,
}: {
  heading: string;
  items: string[];
}): JSX.Element | null {
  if (items.length === 0) return null;
  return (
    <div class="report-notes">
      <strong>{heading}</strong>
      <ul>
        {items.map((item) => (
          <li dir="auto">{item}</li>
        ))}
      </ul>
    </div>
  );
}

export function ThinCoverage({ coverage }: { coverage: Coverage }): JSX.Element | null {
  if (!coverage.is_thin) return null;
  return (
    <p class="caution">
      <strong>Coverage is thin.</strong> {coverage.notes.join(' ')}
    </p>
  );
}

export function Setbacks({ setbacks }: { setbacks: Setback[] }): JSX.Element | null {
  if (setbacks.length === 0) return null;
  return (
    <div class="caution">
      <strong>Part of the work failed.</strong>
      <ul>
        {setbacks.map(({ during, failure }) => (
          <li>
            {during}: {failure.message} {failure.next_step}
          </li>
        ))}
      </ul>
    </div>
  );
}
