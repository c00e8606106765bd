import { type JSX, render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Brand } from '../../../pkg/views/brand';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { useWatch } from '../use-watch';
import { ChecksTab } from './checks-tab';
import { LinksTab } from './links-tab';
import { PageTab } from './page-tab';
import { type PanelTab, type Place, Tabs } from './tabs';
import { useActiveTab } from './use-active-tab';

/** The engine brings one forward by its id: see `Attention`. */
const TABS: PanelTab[] = [
  { id: 'claims', label: 'Page', View: PageTab },
  { id: 'links', label: 'Links', View: LinksTab },
  { id: 'checks', label: 'Text', View: ChecksTab },
];

function Panel(window: Omit<Place, 'tab'>): JSX.Element {
  const tab = useActiveTab(window.windowId);
  const { latest: attention, failure } = useWatch(callEngine, 'watch_attention', window.windowId);
  const [chosen, setChosen] = useState('claims');
  useLayoutEffect(() => {
    if (attention) setChosen(attention.tab);
  }, [attention]);
  return (
    <>
      <header class="masthead">
        <h1>
          <Brand />
        </h1>
        <nav class="actions">
          <a href="library.html" target="_blank">
            Library
          </a>
          <a href="setup.html" target="_blank">
            Settings
          </a>
        </nav>
      </header>
      <main>
        {failure ? (
          <FailureNote failure={failure}>
            <button onClick={() => location.reload()}>Try again</button>
          </FailureNote>
        ) : (
          <Tabs tabs={TABS} chosen={chosen} onChoose={setChosen} place={{ ...window, tab }} />
        )}
      </main>
    </>
  );
}

// In a window of its own, it is told whose checks to show.
const named = new URLSearchParams(location.search).get('window');
const { id = chrome.windows.WINDOW_ID_NONE, incognito } = await (named
  ? chrome.windows.get(Number(named))
  : chrome.windows.getCurrent());
render(<Panel windowId={id} isPrivate={incognito} />, document.body);
