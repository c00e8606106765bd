// When a page was published. Content scripts load this file, so it uses no library.
import { parseDate } from '../dates';

/** In order of trust. None of them is a date of revision. */
const META_NAMES = [
  'article:published_time',
  'og:article:published_time',
  'og:published_time',
  'citation_publication_date',
  'citation_date',
  'datepublished',
  'parsely-pub-date',
  'dcterms.issued',
  'dc.date.issued',
  'originalpublicationdate',
  'article.published',
  'article:published',
  'publish_date',
  'publish-date',
  'publishdate',
  'pubdate',
  'sailthru.date',
  'dcterms.created',
  'dcterms.date',
  'dc.date',
  'date',
];

const BYLINES = [
  '[itemprop~="datePublished"], time[pubdate]',
  '[class*="publish" i], [class*="byline" i], [class*="dateline" i]',
  'time, .date, .post-date, .entry-date, .article-date, .timestamp',
];
const OTHER_TEXTS =
  'aside, nav, footer, li, blockquote, #comments, .comments, .comment, .related, .sidebar';
const REVISION = /updated?|modified|edited|revised|reviewed/i;

/** YYYY, YYYY-MM or YYYY-MM-DD. A wiki has none, since its facts are of any age. */
export function publishedDate(page: Document, url = ''): string | undefined {
  const meta = metaContents(page);
  if (isWiki(page, meta, url)) return undefined;
  const declared = [
    ...linkedData(page).map((node) => node.datePublished),
    ...META_NAMES.map((name) => meta.get(name)),
  ];
  const inUrl = dateInUrl(url);
  return (
    firstDate(declared) ?? (inUrl?.length === 10 ? inUrl : (firstDate(bylines(page)) ?? inUrl))
  );
}

/** The first content of each meta element, by its name in lower case. */
export function metaContents(page: Document): Map<string, string> {
  const contents = new Map<string, string>();
  for (const element of page.querySelectorAll('meta')) {
    const content = element.getAttribute('content')?.trim();
    for (const attribute of ['name', 'property', 'itemprop']) {
      const name = element.getAttribute(attribute)?.toLowerCase();
      if (name && content && !contents.has(name)) contents.set(name, content);
    }
  }
  return contents;
}

/** The page's top-level JSON-LD objects, articles first. Nested ones describe other works. */
export function linkedData(page: Document): Record<string, unknown>[] {
  const unfold = (value: unknown): Record<string, unknown>[] => {
    if (Array.isArray(value)) return value.flatMap(unfold);
    if (typeof value !== 'object' || value === null) return [];
    const node = value as Record<string, unknown>;
    return [node, ...unfold(node['@graph']), ...unfold(node.mainEntity)];
  };
  const nodes = [...page.querySelectorAll('script[type="application/ld+json"]')].flatMap(
    (script) => {
      try {
        return unfold(JSON.parse((script.textContent ?? '').replace(/\s+/g, ' ')));
      } catch {
        return [];
      }
    },
  );
  const ofType = (type: RegExp): typeof nodes =>
    nodes.filter((node) => type.test(JSON.stringify(node['@type'] ?? 'Page')));
  return [...ofType(/Article|Posting|Report|Review/), ...ofType(/Page|Dataset|CreativeWork/)];
}

export function isWiki(page: Document, meta: Map<string, string>, url: string): boolean {
  return (
    /wiki/i.test(meta.get('generator') ?? '') ||
    page.querySelector('body.mediawiki, #mw-content-text') !== null ||
    /^https?:\/\/[^/]+\/wiki\//.test(url)
  );
}

function firstDate(values: unknown[]): string | undefined {
  const latest = new Date(Date.now() + 86_400_000).toISOString();
  return values
    .map((value) => (typeof value === 'string' ? parseDate(value) : undefined))
    .find((date) => date !== undefined && date <= latest);
}

function dateInUrl(url: string): string | undefined {
  const path = url.replace(/^\w+:\/\/[^/]*|[?#].*/g, '');
  const [, ...parts] =
    /[/-]((?:19|20)\d\d)[/-](\d\d?|[a-z]{3})[/-](\d\d?)(?=\/|$)/.exec(path) ??
    /[/-]((?:19|20)\d\d)-(\d\d)-(\d\d)(?!\d)/.exec(path) ??
    /\/((?:19|20)\d\d)(\d\d)(\d\d)\//.exec(path) ??
    /\/((?:19|20)\d\d)\/(\d\d)\//.exec(path) ??
    [];
  return firstDate([parts.join('-')]);
}

function bylines(page: Document): string[] {
  const scope = page.querySelector('h1')?.closest('article, main') ?? page;
  const marked = BYLINES.flatMap((selector) => [...scope.querySelectorAll(selector)]).flatMap(
    (element) => {
      const text = element.textContent?.replace(/\s+/g, ' ').trim() ?? '';
      const around = element.parentElement?.textContent?.replace(/\s+/g, ' ') ?? '';
      const before = around.slice(0, Math.max(around.indexOf(text), 0)).slice(-20);
      const isInProse = element.parentElement?.tagName === 'P' && around.length > 120;
      if (text.length > 160 || isInProse || element.closest(OTHER_TEXTS)) return [];
      const classes = element.getAttribute('class') ?? '';
      const isRevision = REVISION.test(classes) && !/publish/i.test(classes);
      if (isRevision || REVISION.test(before + text.split(/\d/)[0])) return [];
      const stated = element.getAttribute('datetime') ?? element.getAttribute('content');
      return [stated ?? '', text.split(REVISION)[0] ?? ''];
    },
  );
  const worded = [...scope.querySelectorAll('p')]
    .slice(0, 5)
    .map((paragraph) => paragraph.textContent?.trim() ?? '')
    .filter((text) => /^(?:Published|Posted|By \p{Lu}\S+ \p{Lu})/u.test(text) && text.length < 100)
    .map((text) => text.split(REVISION)[0] ?? '');
  return [...marked, ...worded];
}
