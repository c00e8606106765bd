import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Settings } from '../../../pkg/core-types';
import { removeSite, siteName } from '../../shared/automatic-sites';
import { loadPreferences } from '../../shared/preferences';
import { askAgainOn } from '../../shared/unpublished';
import { UsageLine, useUsage } from '../usage';
import { useLoaded } from '../use-loaded';
import { useSites } from '../use-sites';
import { Choice, Section } from './controls';

type Caps = NonNullable<Settings['spending']>;

const LARGEST_CAP = 1_000_000;

export function Spending(props: { caps: Caps; onChange: (caps: Caps) => void }): JSX.Element {
  const { caps, onChange } = props;
  const usage = useUsage(null);
  const field = (name: string, key: 'per_page' | 'per_day'): JSX.Element => (
    <label class="field">
      {name}
      <input
        type="number"
        min={0}
        max={LARGEST_CAP}
        placeholder="No cap"
        value={caps[key] ?? ''}
        onInput={({ currentTarget: { value } }) =>
          onChange({ ...caps, [key]: value === '' ? undefined : Number(value) })
        }
      />
    </label>
  );
  return (
    <Section
      title="Spending"
      about="Calls to an LLM or a paid web search. At a cap, checks go on without them, and say so."
    >
      <div class="pair">
        {field('Paid calls for each page', 'per_page')}
        {field('Paid calls for each day', 'per_day')}
      </div>
      {usage && <UsageLine usage={usage} />}
      <Choice
        name="Let automatic scans spend"
        about="Otherwise they use only the free sources and the on-device models."
        checked={!!caps.automatic}
        onChange={(automatic) => onChange({ ...caps, automatic })}
      />
    </Section>
  );
}

export function AutomaticSites(): JSX.Element {
  const sites = useSites();
  return (
    <Section
      title="Automatic scans"
      about="Pages of these sites are checked when you look at them, so their claims go to your sources."
    >
      {sites?.length === 0 && (
        <p class="hint">None. To add a site, tick “Always check pages on…” in the side panel.</p>
      )}
      <SiteRows sites={sites} onRemove={removeSite} />
    </Section>
  );
}

export function UnpublishedSites(): JSX.Element | null {
  const [removed, setRemoved] = useState<string>();
  const { value: preferences } = useLoaded([removed], loadPreferences);
  if (!preferences?.unpublishedSites?.length) return null;
  return (
    <Section
      title="Text fields and editors"
      about="Words that you check in one on these sites go to your sources and your LLM without a question."
    >
      <SiteRows
        sites={preferences.unpublishedSites}
        onRemove={(site) => askAgainOn(site).then(() => setRemoved(site))}
      />
    </Section>
  );
}

function SiteRows(props: {
  sites?: string[];
  onRemove: (site: string) => Promise<void>;
}): JSX.Element {
  return (
    <>
      {props.sites?.map((site) => (
        <div key={site} class="site">
          <strong>{siteName(site)}</strong>
          <button
            type="button"
            aria-label={`Remove ${siteName(site)}`}
            onClick={() => void props.onRemove(site)}
          >
            Remove
          </button>
        </div>
      ))}
    </>
  );
}
