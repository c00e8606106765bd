import { Readability } from '@mozilla/readability';
import type { Content } from '../content';
import type { DateOrder } from '../dates';
import { doiIn, joinBlocks, squeeze } from '../plain-text';
import { dating, stated } from '../stated-date';
import { restorer } from './article';
import { reduceToSeen } from './as-seen';
import { hasNotes, htmlBlocks } from './blocks';
import { parsePage } from './parse';
import { isWiki, linkedData, metaContents, publishedDate } from './published-date';

const MIN_ARTICLE_CHARS = 140;
const MAX_BYLINE_CHARS = 2000;
/** Readability's time grows with the cube of the nesting. */
const MAX_ARTICLE_DEPTH = 150;

export function readHtml(name: string, html: string, address?: string, order?: DateOrder): Content {
  const page = parsePage(name, html);
  const meta = metaContents(page);
  const link = (selector: string): string | undefined =>
    webAddress(page.querySelector(selector)?.getAttribute('href'), address);
  const canonical = link('link[rel="canonical"]') ?? webAddress(meta.get('og:url'), address);
  const savedFrom = webAddress(/<!-- saved from url=\(\d+\)(\S+)/.exec(html)?.[1]);
  // Where a page was found outranks what it says of itself: it could pose as any other.
  const url = address && !sameHost(address, canonical) ? address : (canonical ?? savedFrom);
  const declaredLicence = linkedData(page).find((node) => typeof node.license === 'string');
  const licence =
    link('[rel~="license"]') ??
    (declaredLicence?.license as string | undefined) ??
    meta.get('dcterms.license') ??
    meta.get('dc.rights');
  const date = publishedDate(page, url);
  const scholars = [...page.querySelectorAll('meta[name="citation_author"]')].map(
    (element) => element.getAttribute('content') ?? '',
  );
  const title = page.querySelector('title')?.textContent;
  const isUndatable = isWiki(page, meta, url ?? '');
  reduceToSeen(page);
  const notes = hasNotes(page);
  const whole = htmlBlocks(page.body, notes);
  const restore = restorer(page, whole, notes);
  const isBare = hasNoSiteAround(page);

  // Readability takes the page apart, so it comes last.
  const reader = new Readability(page, { keepClasses: true, serializer: (node) => node });
  const article = depth(page.body) > MAX_ARTICLE_DEPTH ? null : reader.parse();
  const found = joinBlocks(
    article?.content && !isBare ? restore(htmlBlocks(article.content, notes)) : [],
  );
  const body = found.text.length < MIN_ARTICLE_CHARS ? joinBlocks(whole) : found;
  const heading = whole.find((block) => block.kind === 'heading')?.text;
  return {
    title: squeeze(article?.title || title || heading || ''),
    ...body,
    authors: scholars.length ? scholars : namesIn(article?.byline ?? ''),
    source: article?.siteName ?? meta.get('og:site_name') ?? meta.get('citation_journal_title'),
    url,
    // Among a site's menus, a date may be that of the visit.
    ...(date || isUndatable || (body !== found && !isBare)
      ? stated(date)
      : dating(body.text, order)),
    licence,
    doi: doiIn(meta.get('citation_doi')),
  };
}

/** A report saved as HTML is all content, and Readability would keep only its densest part. */
function hasNoSiteAround(page: Document): boolean {
  const links = page.querySelectorAll('a[href]:not([href^="#"]):not(p a)');
  return links.length < 3 && !page.querySelector('nav, aside, footer');
}

function depth(element: Element): number {
  return 1 + [...element.children].reduce((most, child) => Math.max(most, depth(child)), 0);
}

function namesIn(byline: string): string[] {
  return squeeze(byline)
    .slice(0, MAX_BYLINE_CHARS)
    .replace(/^by:? /i, '')
    .split(/;| and |(?<=\S \S+), (?=\S+ \S)/)
    .map(squeeze)
    .filter((name) => name && !/\d|^https?:/.test(name));
}

function webAddress(link: string | null | undefined, base?: string): string | undefined {
  const url = link && URL.canParse(link, base) ? new URL(link, base).href : '';
  return /^https?:/.test(url) ? url : undefined;
}

function sameHost(first: string, second = ''): boolean {
  const host = (url: string): string =>
    URL.canParse(url) ? new URL(url).host.replace(/^(?:www|m|amp)\./, '') : url;
  return host(first) === host(second);
}
