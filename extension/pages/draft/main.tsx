// The desk in a tab of its own. `draft.html?story=ID` opens an entry of the history.
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { DeskView } from '../../../pkg/views/desk/desk';
import type { Offers } from '../../../pkg/views/desk/host';
import { storyOf } from '../../../pkg/views/desk/story';
import { TabStore } from '../../../pkg/views/desk/tab-store';
import { Download } from '../../../pkg/views/download';
import { FailureNote } from '../../../pkg/views/failure-note';
import { Remedies } from '../../../pkg/views/remedies';
import { callEngine } from '../../shared/engine';
import { showPage } from '../masthead';
import { mendOnPage } from '../remedies';
import { useLoaded, useRevision } from '../use-loaded';
import { useWatch } from '../use-watch';
import { deskHost, loadOffers } from './host';
import { type Opening, opening } from './opening';

const query = new URLSearchParams(location.search);
// Chromium opens an extension's page in a normal window, also for a private one.
const isPrivate = query.has('private') || (await chrome.windows.getCurrent()).incognito;
const host = deskHost(isPrivate);
const store = isPrivate ? undefined : new TabStore(`draft${location.search}`);

let lost: Failure | undefined;
const { story, hint, checksAtOnce } = await opening(query, store?.load(), host).catch(
  (error: unknown): Opening => {
    lost = toFailure(error);
    return { story: storyOf() };
  },
);

function Page(): JSX.Element {
  const [revision] = useRevision();
  const { value, failure } = useLoaded([revision], loadOffers);
  const latest = useRef<Offers>({ hasLibrary: false, remote: [] });
  latest.current = value ?? latest.current;
  const { latest: readiness } = useWatch(callEngine, 'watch_readiness', null);
  const downloads = readiness?.models.filter(({ stage }) => stage !== 'ready');
  return (
    <>
      <h1>Check my draft</h1>
      <p class="lede">Every sentence against the story’s own sources, before it is printed.</p>
      {isPrivate && <p class="hint">This comes from a private window, so nothing of it is kept.</p>}
      {hint && <p class="report-notice">{hint}</p>}
      {lost && <FailureNote failure={lost} />}
      {failure && (
        <FailureNote failure={failure}>
          <a href="setup.html" target="_blank">
            Open settings
          </a>
        </FailureNote>
      )}
      <DeskView {...{ host, store, checksAtOnce }} offers={latest.current} initial={story}>
        {downloads?.map((progress) => (
          <Download key={progress.role} progress={progress} />
        ))}
      </DeskView>
    </>
  );
}

showPage(
  'draft',
  <Remedies.Provider value={mendOnPage}>
    <Page />
  </Remedies.Provider>,
  { opensTabs: true, isPrivate },
);
