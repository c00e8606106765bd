import type { JSX } from 'preact';
import { LOOKS, type MarkState, shortSource } from '../page/states';

export function Badge({ state, source }: { state: MarkState; source?: string }): JSX.Element {
  const { label, icon } = LOOKS[state];
  return (
    <span class="badge" data-state={state}>
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={icon} />
      </svg>
      {label}
      {source && <span class="badge-source"> · {shortSource(source)}</span>}
    </span>
  );
}
