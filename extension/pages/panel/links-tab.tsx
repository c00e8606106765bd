import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { FailureNote } from '../../../pkg/views/failure-note';
import { counted } from '../../../pkg/views/format';
import { siteName } from '../../shared/automatic-sites';
import { callEngine } from '../../shared/engine';
import { ALL_SITES, hostPattern } from '../../shared/host-access';
import type { Row } from '../../shared/scanning';
import { useWatch } from '../use-watch';
import { JobReport } from './job-report';
import { StartScan } from './start-scan';
import type { Place } from './tabs';
import type { ActiveTab } from './use-active-tab';

const SITES_NAMED = 4;

export function LinksTab({ tab, ...place }: Place): JSX.Element | null {
  return tab ? <Links key={tab.id} {...place} tab={tab} /> : null;
}

function Links(place: Place & { tab: ActiveTab }): JSX.Element | null {
  const { tab, isPrivate } = place;
  const { latest: scan } = useWatch(callEngine, 'watch_scan', tab.id);
  if (scan === undefined) return null;
  if (scan?.links) {
    return (
      <JobReport tab={tab} job="links" noun="link" scan={scan} view={scan.links}>
        <SiteAccess rows={scan.links.rows} tabId={tab.id} isPrivate={isPrivate} />
      </JobReport>
    );
  }
  return (
    <StartScan
      {...place}
      job="links"
      heading="Do its sources say so?"
      action="Audit this page’s links"
    >
      <p>
        Plumbline fetches each link in the article, without your cookies, and asks whether it bears
        out its sentence. Dead links are listed too.
      </p>
    </StartScan>
  );
}

/** Offers access to the sites whose links could not be read without it. */
function SiteAccess(props: { rows: Row[]; tabId: number; isPrivate: boolean }): JSX.Element | null {
  const { rows, tabId, isPrivate } = props;
  const unread = [...new Set(rows.flatMap(({ blockedAt }) => hostPattern(blockedAt) ?? []))];
  const [lacking, setLacking] = useState<string[]>([]);
  useEffect(() => {
    let isLatest = true;
    void Promise.all(unread.map((site) => chrome.permissions.contains({ origins: [site] }))).then(
      (has) => isLatest && setLacking(unread.filter((_, index) => !has[index])),
    );
    return () => (isLatest = false);
  }, [unread.join()]);
  if (lacking.length === 0) return null;

  const allow = (origins: string[]) => (): void =>
    void chrome.permissions.request({ origins }).then(async (isAllowed) => {
      if (isAllowed) await callEngine('resume_scan', { tabId, job: 'links' });
    });
  const names = lacking.slice(0, SITES_NAMED).map(siteName);
  if (lacking.length > SITES_NAMED) names.push(`${lacking.length - SITES_NAMED} more`);
  const message = `Links to ${counted(lacking.length, 'site')} could not be read.`;
  const next_step = `Plumbline needs access to ${new Intl.ListFormat('en-GB').format(names)}.`;
  return (
    <FailureNote failure={{ kind: 'network', message, next_step }}>
      {/* A permission is stored, and would tell what a private window has linked to. */}
      {!isPrivate && (
        <button onClick={allow(lacking)}>
          Allow {lacking.length === 1 ? 'this site' : 'these sites'}
        </button>
      )}
      <button onClick={allow(ALL_SITES.origins)}>Allow all sites</button>
    </FailureNote>
  );
}
