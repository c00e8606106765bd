import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { toFailure } from '../../../pkg/failure';
import { addSite, removeSite, siteName } from '../../shared/automatic-sites';
import { hostPattern } from '../../shared/host-access';
import { scanPage } from '../../shared/scan-page';
import { useSites } from '../use-sites';
import type { ActiveTab } from './use-active-tab';

export function AutomaticSwitch({ tab }: { tab: ActiveTab }): JSX.Element | null {
  const site = hostPattern(tab.url);
  const sites = useSites();
  const [note, setNote] = useState('');
  if (!site || !sites) return null;
  const isOn = sites.includes(site);

  async function toggle(site: string): Promise<void> {
    setNote('');
    if (isOn) return removeSite(site);
    if (await addSite(site)) await scanPage(tab.id, 'claims', true);
    else setNote('That needs access to this site.');
  }

  return (
    <div>
      <label class="switch">
        <input
          type="checkbox"
          checked={isOn}
          onClick={(event) => {
            // It is ticked once the browser has agreed.
            event.preventDefault();
            toggle(site).catch((error: unknown) => setNote(toFailure(error).message));
          }}
        />
        <span>
          Always check pages on <strong>{siteName(site)}</strong>
        </span>
      </label>
      <p class="facts" role="status">
        {note}
      </p>
    </div>
  );
}
