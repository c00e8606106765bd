// `npm start` opens setup.html?demo=<article>&mirror=<mirror>, with &light if it has only that judge.

export interface Demo {
  article?: string;
  mirror?: string;
  lacksLargeJudge: boolean;
}

export function readDemo(): Demo {
  const query = new URLSearchParams(location.search);
  return {
    article: loopback(query.get('demo')),
    mirror: loopback(query.get('mirror')),
    lacksLargeJudge: query.has('light'),
  };
}

function loopback(address: string | null): string | undefined {
  const url = URL.parse(address ?? '');
  const isLocal = url && ['127.0.0.1', 'localhost', '[::1]'].includes(url.hostname);
  return isLocal && /^https?:$/.test(url.protocol) ? (address ?? undefined) : undefined;
}

/** Installing opens this page as well, before or after the demo does. */
export async function closeSpareWelcome(): Promise<void> {
  const tabs = await chrome.runtime.getContexts({ contextTypes: ['TAB'] });
  if (!tabs.some(({ documentUrl }) => documentUrl?.includes('demo='))) return;
  const spare = tabs.filter(({ documentUrl }) => documentUrl?.endsWith('/setup.html?welcome'));
  await Promise.allSettled(spare.map(({ tabId }) => chrome.tabs.remove(tabId)));
}
