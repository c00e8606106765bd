import { type JSX, render } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Brand } from '../../../pkg/views/brand';
import { FailureNote } from '../../../pkg/views/failure-note';
import { Remedies } from '../../../pkg/views/remedies';
import { callEngine } from '../../shared/engine';
import { Bench } from '../debate/bench';
import { Places } from '../masthead';
import { mendOnPage } from '../remedies';
import { reuseSettingsTab } from '../settings-links';
import { useWatch } from '../use-watch';
import { ChecksTab } from './checks-tab';
import { JudgeOffer } from './judge-offer';
import { LinksTab } from './links-tab';
import { PageTab } from './page-tab';
import { type PanelTab, type Place, Tabs } from './tabs';
import { useActiveTab } from './use-active-tab';

/** The engine brings one forward by its id: see `Attention`. */
const TABS: PanelTab[] = [
  { id: 'claims', label: 'Page', View: PageTab },
  { id: 'links', label: 'Links', View: LinksTab },
  { id: 'checks', label: 'Text', View: ChecksTab },
  { id: 'deliberation', label: 'Debate', View: Bench },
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
        <Places opensTabs isPrivate={window.isPrivate} />
      </header>
      <main>
        <JudgeOffer />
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
reuseSettingsTab();
render(
  <Remedies.Provider value={mendOnPage}>
    <Panel windowId={id} isPrivate={incognito} />
  </Remedies.Provider>,
  document.body,
);
