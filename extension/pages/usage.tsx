import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted } from '../../pkg/views/format';
import { callEngine } from '../shared/engine';
import type { Usage } from '../shared/scanning';

/** Asked for again whenever `progress` differs, and when the user comes back to this page. */
export function useUsage(tabId: number | null, progress?: unknown): Usage | undefined {
  const [usage, setUsage] = useState<Usage>();
  useEffect(() => {
    const asking = new AbortController();
    const { signal } = asking;
    const ask = (): void =>
      void callEngine('usage', tabId, { signal }).then(setUsage, () => undefined);
    addEventListener('focus', ask, { signal });
    ask();
    return () => asking.abort();
  }, [tabId, progress]);
  return usage;
}

export function UsageLine({ usage, hasPage }: { usage: Usage; hasPage?: boolean }): JSX.Element {
  const share = (used: number, cap?: number): string =>
    cap === undefined ? `${used}` : `${used} of ${cap}`;
  return (
    <p class="facts usage">
      Paid calls: {hasPage && `${share(usage.page, usage.perPage)} on this page, `}
      {share(usage.today, usage.perDay)} today
      {usage.spot_checks > 0 && `, with ${counted(usage.spot_checks, 'spot check')} of your LLM`}
    </p>
  );
}
