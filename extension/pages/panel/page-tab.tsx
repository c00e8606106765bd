import type { JSX } from 'preact';
import { FailureNote } from '../../../pkg/views/failure-note';
import { callEngine } from '../../shared/engine';
import { OfferLanguages } from '../remedies';
import { UsageLine, useUsage } from '../usage';
import { useWatch } from '../use-watch';
import { AutomaticSwitch } from './automatic-switch';
import { JobReport } from './job-report';
import { StartScan } from './start-scan';
import type { Place } from './tabs';
import type { ActiveTab } from './use-active-tab';

export function PageTab({ tab, ...place }: Place): JSX.Element | null {
  return tab ? <Claims key={tab.id} {...place} tab={tab} /> : null;
}

function Claims(place: Place & { tab: ActiveTab }): JSX.Element | null {
  const { tab, isPrivate } = place;
  const { latest: scan } = useWatch(callEngine, 'watch_scan', tab.id);
  const usage = useUsage(tab.id, scan?.claims?.rows.map(({ group }) => group).join());
  if (scan === undefined) return null;
  const isUnpaid = usage?.isPaid && !usage.isAutomaticPaid;
  const site = (
    <div class="site-terms">
      {!isPrivate && <AutomaticSwitch key={tab.url} tab={tab} />}
      {usage?.isPaid && <UsageLine usage={usage} hasPage={!!scan} />}
    </div>
  );
  return (
    <>
      {scan?.claims ? (
        <JobReport tab={tab} job="claims" noun="claim" scan={scan} view={scan.claims}>
          {site}
          {scan.unreadLanguage && <OfferLanguages cause={scan.unreadLanguage.message} />}
          {scan.capped && (
            <FailureNote failure={scan.capped}>
              <a href="setup.html" target="_blank">
                Open settings
              </a>
            </FailureNote>
          )}
          {scan.isAutomatic && (
            <p class="facts">
              This automatic scan leaves out your library and your own servers, since a page can see
              its marks.{isUnpaid && ' It uses no paid service.'}{' '}
              <button
                class="quiet"
                onClick={() => void callEngine('repeat_scan', { tabId: tab.id, job: 'claims' })}
              >
                Check again with them
              </button>
            </p>
          )}
        </JobReport>
      ) : (
        <StartScan
          {...place}
          job="claims"
          heading="What does this page claim?"
          action="Check this page"
        >
          <p>
            Plumbline finds the article, marks the claims that are worth checking, and checks those
            on screen first.
          </p>
        </StartScan>
      )}
      {!scan?.claims && site}
    </>
  );
}
