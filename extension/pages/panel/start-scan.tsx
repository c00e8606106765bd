import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Failure } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { FailureNote } from '../../../pkg/views/failure-note';
import { askAccess, hostPattern } from '../../shared/host-access';
import { scanPage } from '../../shared/scan-page';
import type { ScanJob } from '../../shared/scanning';
import { LeadHeading } from './lead-heading';
import type { Place } from './tabs';
import type { ActiveTab } from './use-active-tab';

interface Props extends Place {
  tab: ActiveTab;
  job: ScanJob;
  heading: string;
  action: string;
  children: ComponentChildren;
}

/** A click in the side panel gives no access to the tab, so this asks for it where it is lacking. */
export function StartScan(props: Props): JSX.Element {
  const { tab, job } = props;
  const [isShut, setShut] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  const start = (): void => {
    setFailure(undefined);
    scanPage(tab.id, job).then(
      (hasStarted) => setShut(!hasStarted),
      (error: unknown) => setFailure(toFailure(error)),
    );
  };
  useEffect(() => {
    if (!isShut) return;
    const onPress = ({ id }: chrome.tabs.Tab): void => {
      if (id === tab.id) start();
    };
    chrome.action.onClicked.addListener(onPress);
    return () => chrome.action.onClicked.removeListener(onPress);
  });
  return (
    <div class="start">
      <LeadHeading>{props.heading}</LeadHeading>
      {props.children}
      <button class="primary" onClick={start}>
        {props.action}
      </button>
      {isShut && <Shut {...props} onAllowed={start} />}
      {failure && <FailureNote failure={failure} />}
    </div>
  );
}

function Shut({ tab, isPrivate, onAllowed }: Props & { onAllowed: () => void }): JSX.Element {
  const site = hostPattern(tab.url);
  const [hasAccess, setHasAccess] = useState(false);
  useEffect(() => {
    if (site) void chrome.permissions.contains({ origins: [site] }).then(setHasAccess);
  }, [site]);
  if (tab.url && (!site || hasAccess)) {
    const message = 'The browser does not let extensions read this page.';
    const next_step = 'Copy its text, and paste it under “Text”.';
    return <FailureNote failure={{ kind: 'input', message, next_step }} />;
  }
  const message = 'Plumbline may not read this tab yet.';
  const next_step =
    'Press its button in the toolbar: that lets it in for this visit, and it starts.';
  return (
    <FailureNote failure={{ kind: 'settings', message, next_step }}>
      {/* A permission is stored, and would tell where a private window has been. */}
      {!isPrivate && tab.url && (
        <button onClick={() => void askAccess([tab.url]).then((has) => has && onAllowed())}>
          Always allow {new URL(tab.url).hostname}
        </button>
      )}
      {!isPrivate && !tab.url && (
        <>
          <button onClick={() => void chrome.permissions.request({ permissions: ['tabs'] })}>
            Allow this site instead…
          </button>
          <span class="facts">
            To name the site, Plumbline must first see your tabs’ addresses. The browser calls this
            reading your history.
          </span>
        </>
      )}
    </FailureNote>
  );
}
