// A story of this morning, which only a web search can settle.
import { type Mirror, startMirror } from '../../scripts/lib/mirror';
import type { WebPage } from './provider-search';
import { scriptedAnswer } from './scripted-llm';

export const TRAM_CLAIM = 'The Kestrel Quay tram line cost £212 million to build.';
export const TRAM_QUOTE = 'Building the Kestrel Quay tram line cost £212 million.';
const TITLE = 'Kestrel Quay tram line: final accounts';

export const tramAnswer = scriptedAnswer([
  {
    claim: 'Kestrel Quay',
    verdict: 'true',
    quote: TRAM_QUOTE,
    explanation: 'The final accounts put the cost at £212 million.',
  },
]);

export interface Accounts extends Mirror {
  /** As a search finds it. */
  page: WebPage;
  /** The cookie that came with each request for the page. */
  cookies: (string | undefined)[];
}

/** The page that has the figure, more than a screen down. Like most sites, it sends no CORS header. */
export async function serveAccounts(): Promise<Accounts> {
  const text = `${TRAM_QUOTE} The line has eleven stops between the harbour and the university, and its depot stands on the site of the old gasworks.`;
  const cookies: Accounts['cookies'] = [];
  const server = await startMirror(({ url, headers }, response) => {
    if (url !== '/accounts') return response.writeHead(404).end();
    cookies.push(headers.cookie);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': 'seen=1' });
    response.end(
      `<!doctype html><title>${TITLE}</title><article><h1 style="height: 300vh">${TITLE}</h1><p>${text}</p></article>`,
    );
  });
  return { ...server, cookies, page: { url: `${server.url}/accounts`, title: TITLE, text } };
}
