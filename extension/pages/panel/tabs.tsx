import type { JSX } from 'preact';
import type { ActiveTab } from './use-active-tab';

/** Where the side panel stands. Each of its tabs is given this. */
export interface Place {
  windowId: number;
  isPrivate: boolean;
  tab?: ActiveTab;
}

export interface PanelTab {
  id: string;
  label: string;
  View: (place: Place) => JSX.Element | null;
}

interface Props {
  tabs: PanelTab[];
  chosen: string;
  onChoose: (id: string) => void;
  place: Place;
}

/** Hidden tabs stay mounted, so that what was typed or unfolded in them is kept. */
export function Tabs({ tabs, chosen, onChoose, place }: Props): JSX.Element {
  function move(event: KeyboardEvent): void {
    const at = tabs.findIndex(({ id }) => id === chosen);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[
      event.key
    ];
    const next = to !== undefined && tabs.at(to);
    if (!next) return;
    event.preventDefault();
    onChoose(next.id);
    document.getElementById(`tab-${next.id}`)?.focus();
  }
  return (
    <>
      <div class="tabs" role="tablist" aria-label="What to check" onKeyDown={move}>
        {tabs.map(({ id, label }) => (
          <button
            key={id}
            id={`tab-${id}`}
            role="tab"
            aria-selected={id === chosen}
            aria-controls={id}
            tabIndex={id === chosen ? 0 : -1}
            onClick={() => onChoose(id)}
          >
            {label}
          </button>
        ))}
      </div>
      {tabs.map(({ id, View }) => (
        <div key={id} id={id} role="tabpanel" aria-labelledby={`tab-${id}`} hidden={id !== chosen}>
          <View {...place} />
        </div>
      ))}
    </>
  );
}
