import { type ComponentChildren, type JSX, render } from 'preact';
import { Brand } from '../../pkg/views/brand';
import { reuseSettingsTab } from './settings-links';

const PLACES = {
  draft: 'Draft',
  debate: 'Debate',
  history: 'History',
  library: 'Library',
  names: 'Names',
  traces: 'Traces',
  setup: 'Settings',
};

type Place = keyof typeof PLACES;

interface Props {
  current?: Place;
  /** For a page that holds work which leaving it would lose. */
  opensTabs?: boolean;
  isPrivate?: boolean;
}

export function Places({ current, opensTabs, isPrivate }: Props): JSX.Element {
  return (
    <nav class="places" aria-label="Plumbline">
      {Object.entries(PLACES).map(([place, name]) => (
        <a
          key={place}
          href={`${place}.html${isPrivate && ['draft', 'debate'].includes(place) ? '?private' : ''}`}
          target={opensTabs && place !== current ? '_blank' : undefined}
          aria-current={place === current ? 'page' : undefined}
        >
          {name}
        </a>
      ))}
    </nav>
  );
}

export function Masthead(props: Props & { children?: ComponentChildren }): JSX.Element {
  return (
    <header class="masthead">
      <Brand />
      {props.children}
      <Places {...props} />
    </header>
  );
}

/** Draws a page that fills a tab. Its title names no claim, since the browser stores titles. */
export function showPage(current: Place, content: JSX.Element, options?: Props): void {
  document.title = `${PLACES[current]} · Plumbline`;
  document.body.classList.add('sheet');
  reuseSettingsTab();
  render(
    <>
      <Masthead {...options} current={current} />
      <main>{content}</main>
    </>,
    document.body,
  );
}
