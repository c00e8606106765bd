import { type JSX, render } from 'preact';
import { Brand } from '../../pkg/views/brand';
import { FailureNote } from '../../pkg/views/failure-note';
import { callEngine } from '../shared/engine';
import { ClaimList } from './claim-list';
import { HowTo } from './how-to';
import { useWatch } from './use-watch';

function Panel({ windowId }: { windowId: number }): JSX.Element {
  const { latest, failure } = useWatch(callEngine, 'watch_window', windowId);
  return (
    <>
      <header class="masthead">
        <Brand />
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
        {failure && (
          <FailureNote failure={failure}>
            <button onClick={() => location.reload()}>Try again</button>
          </FailureNote>
        )}
        {latest && <ClaimList {...latest} />}
        {latest?.claims.length === 0 && (
          <div class="empty">
            <h1>Nothing checked yet</h1>
            <p>
              <HowTo />
            </p>
          </div>
        )}
      </main>
    </>
  );
}

// In a window of its own, it is told whose checks to show.
const named = new URLSearchParams(location.search).get('window');
const windowId = Number(named ?? (await chrome.windows.getCurrent()).id);
render(<Panel windowId={windowId} />, document.body);
