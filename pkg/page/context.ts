// What a page says around a selection: who "he" is, when it was written, and what it links to.
import type { CheckRequest, Link } from '../core-types';
import { publishedDate } from '../files/html/published-date';
import type { Tree } from './dom';
import { blockOf } from './placement';
import { type PageText, readRange } from './read-range';

export type PageContext = Pick<CheckRequest, 'title' | 'before' | 'after' | 'date' | 'links'>;

export const CONTEXT_LENGTH = 3000;
const MOST_LINKS = 200;
const SENTENCE_END = /[.!?]["”’)]*(\s|$)/;
const NEXT_SENTENCE = /[.!?]["”’)]*\s+\S/;

export function contextOf(range: Range, reading: PageText): PageContext {
  return {
    ...titleAndDate(document),
    before: textBeside(range, reading, 'before'),
    after: textBeside(range, reading, 'after'),
    links: linksOf(range, reading),
  };
}

/** A frame that does not give its own takes those of the page around it. */
export function titleAndDate(page: Document): { title: string; date?: string } {
  const outer = page === document ? undefined : titleAndDate(document);
  const date = publishedDate(page, page.URL);
  return {
    title: page.title.slice(0, CONTEXT_LENGTH) || (outer?.title ?? ''),
    date: date?.length === 'YYYY-MM-DD'.length ? date : outer?.date,
  };
}

/** With the white space that parts it from the selection. */
function textBeside(range: Range, { words }: PageText, side: 'before' | 'after'): string {
  const isBefore = side === 'before';
  const edge = words.at(isBefore ? 0 : -1)?.node;
  if (!edge) return '';
  const article = edge.parentElement?.closest('article, main') ?? document.documentElement;
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  walker.currentNode = edge;
  let length = 0;
  while (length < CONTEXT_LENGTH && (isBefore ? walker.previousNode() : walker.nextNode())) {
    const { parentElement, textContent } = walker.currentNode;
    if (parentElement?.checkVisibility()) length += textContent?.trim().length ?? 0;
  }
  const beside = new Range();
  beside.selectNodeContents(walker.currentNode);
  if (isBefore) beside.setEnd(range.startContainer, range.startOffset);
  else beside.setStart(range.endContainer, range.endOffset);
  const found = readRange(beside);
  const neighbour = found.words.at(isBefore ? -1 : 0)?.node;
  if (!neighbour) return '';
  const gap = blockOf(neighbour) === blockOf(edge) ? ' ' : '\n\n';
  const text = isBefore
    ? found.text.slice(-CONTEXT_LENGTH) + gap
    : gap + found.text.slice(0, CONTEXT_LENGTH);
  // The cut may have gone through a surrogate pair.
  return text.replace(/\p{Surrogate}/gu, '');
}

function linksOf(range: Range, reading: PageText): Link[] {
  const blocks = [blockOf(range.startContainer), blockOf(range.endContainer)];
  return anchorsIn(blockOf(range.commonAncestorContainer))
    .filter((anchor) => range.intersectsNode(anchor) || blocks.includes(blockOf(anchor)))
    .slice(0, MOST_LINKS)
    .flatMap((anchor) => {
      const start = anchor.checkVisibility() ? placeOf(anchor, range, reading) : undefined;
      return start === undefined ? [] : targetsOf(anchor).map((url) => ({ url, start }));
    });
}

/** Nothing, for a link that is in none of the sentences that the selection touches. */
function placeOf(anchor: Element, range: Range, { text, words }: PageText): number | undefined {
  const own = words.find(({ node }) => anchor.contains(node));
  if (own) return own.start;
  const last = words.findLast(
    ({ node }) => anchor.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_PRECEDING,
  );
  // A footnote's mark is not read, and belongs to the word before it.
  if (last && range.intersectsNode(anchor)) return last.end - 1;
  const between = range.cloneRange();
  between.collapse(!last);
  if (last) between.setEndBefore(anchor);
  else between.setStartBefore(anchor);
  const gap = readRange(between).text;
  if (!last) return !gap || SENTENCE_END.test(gap) ? undefined : 0;
  const boundary = isFootnoteLink(anchor) ? NEXT_SENTENCE : SENTENCE_END;
  return boundary.test(`${text.slice(-3)} ${gap}`) ? undefined : text.length - 1;
}

/** A footnote that points down the page stands for the links in its note. */
export function targetsOf(anchor: HTMLAnchorElement): string[] {
  if (leadsElsewhere(anchor)) return [anchor.href];
  const note =
    isFootnoteLink(anchor) && (anchor.getRootNode() as Tree).getElementById(anchor.hash.slice(1));
  return (note ? anchorsIn(note) : [])
    .filter((link) => leadsElsewhere(link) && link.host !== location.host)
    .map(({ href }) => href);
}

function leadsElsewhere(anchor: HTMLAnchorElement): boolean {
  const { protocol, host, pathname, search } = anchor;
  const { location } = anchor.ownerDocument.defaultView ?? window;
  const here = location.host + location.pathname + location.search;
  return /^https?:$/.test(protocol) && host + pathname + search !== here;
}

function isFootnoteLink(anchor: Element): boolean {
  const isRaised = (anchor.closest('sup') ?? anchor.querySelector('sup')) !== null;
  return isRaised || /^\[\w+\]$/.test(anchor.textContent.trim());
}

function anchorsIn(element: Element): HTMLAnchorElement[] {
  return [element.closest('a[href]'), ...element.querySelectorAll('a[href]')].filter(
    (anchor): anchor is HTMLAnchorElement => anchor !== null && 'protocol' in anchor,
  );
}
