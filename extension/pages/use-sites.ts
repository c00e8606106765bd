import { useEffect, useState } from 'preact/hooks';
import { automaticSites, SITES_CHANNEL } from '../shared/automatic-sites';

/** The sites that are scanned automatically, kept up to date with the other pages' changes. */
export function useSites(): string[] | undefined {
  const [sites, setSites] = useState<string[]>();
  useEffect(() => {
    const channel = new BroadcastChannel(SITES_CHANNEL);
    // Settings that cannot be read are reported by whatever needs them more.
    const load = (): void => void automaticSites().then(setSites, () => undefined);
    channel.onmessage = load;
    load();
    return () => channel.close();
  }, []);
  return sites;
}
