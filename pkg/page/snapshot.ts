// What a page shows, as plain HTML for the reader of files. The page's own markup would hold what
// its styles hide, and lack what its shadow roots and frames show.
import { publishedDate } from '../files/html/published-date';
import { ArticleFinder, isLinkAlone } from './article';
import { furnitureOf } from '../files/html/furniture';
import { isLegible } from './legible';
import { atOnce } from './slices';
import { type Block, type Box, survey, type Survey } from './survey';

export interface Snapshot {
  html: string;
  /** The page goes on beyond the limits of a reading. */
  isCut: boolean;
}

const METADATA = `title, meta[name], meta[property], meta[itemprop], link[rel="canonical"],
  link[rel~="license"], script[type="application/ld+json"]`;
const TABLE_PARTS = /^(table|caption|thead|tbody|tfoot|tr|td|th)$/;

export function snapshot(): Snapshot {
  const page = atOnce(survey(document.documentElement, { readsDrafts: true }));
  const copy = document.implementation.createHTMLDocument();
  const date = publishedDate(document, document.URL);
  if (date) {
    // The page may give it in an element that is not copied.
    const meta = copy.head.appendChild(copy.createElement('meta'));
    meta.setAttribute('property', 'article:published_time');
    meta.content = date;
  }
  for (const element of document.querySelectorAll(METADATA)) {
    if (element instanceof HTMLElement) copy.head.append(copy.importNode(element, true));
  }
  const placeFor = tablesOf(page, copy);
  for (const block of contentOf(page)) {
    const text = legibleText(block);
    if (!text) continue;
    const { localName } = block.box.element;
    const line = copy.createElement(/^(h[1-6]|li)$/.test(localName) ? localName : 'p');
    line.innerText = text;
    placeFor(block.box).append(line);
  }
  return { html: `<!doctype html>${copy.documentElement.outerHTML}`, isCut: page.isCut };
}

/** The article and all beside it, but for menus, comments and the like. */
function contentOf(page: Survey): Block[] {
  const article = new Set(atOnce(new ArticleFinder().find(page)));
  const holders = new Set<Box>();
  for (const block of article) {
    for (let box: Box | undefined = block.box; box && !holders.has(box); box = box.parent)
      holders.add(box);
  }
  const leftOut = new Set<Box | undefined>();
  const inTable = new Set<Box | undefined>();
  for (const box of page.boxes) {
    const { element, parent } = box;
    if (leftOut.has(parent) || (!holders.has(box) && furnitureOf(element) === 'never'))
      leftOut.add(box);
    if (inTable.has(parent) || element.localName === 'table') inTable.add(box);
  }
  return page.blocks.filter(
    (block) =>
      !leftOut.has(block.box) &&
      (article.has(block) || inTable.has(block.box) || !isLinkAlone(block)),
  );
}

function legibleText({ text, words }: Block): string {
  const nodes = [...new Set(words.map(({ node }) => node))];
  const legible = new Set(nodes.filter(isLegible));
  const withGaps = words.map(({ node, start, end }, index) => {
    const gap = text.slice(words[index - 1]?.end ?? start, start);
    return legible.has(node) ? gap + text.slice(start, end) : gap && ' ';
  });
  return withGaps.join('').trim();
}

/** Copies the tables with all their cells, which give a figure its headers. Returns where a box's text goes. */
function tablesOf({ boxes }: Survey, copy: Document): (box: Box | undefined) => Element {
  const parts = new Map<Box | undefined, { element: Element; table: Box }>();
  for (const box of boxes) {
    const { localName } = box.element;
    const outer = parts.get(box.parent);
    const table = localName === 'table' ? box : outer?.table;
    if (table && TABLE_PARTS.test(localName)) {
      const element = copy.createElement(localName);
      for (const name of ['colspan', 'rowspan', 'role']) {
        const value = box.element.getAttribute(name);
        if (value) element.setAttribute(name, value);
      }
      if (table !== box) outer?.element.append(element);
      parts.set(box, { element, table });
    } else if (outer) parts.set(box, outer);
  }
  return function placeFor(box): Element {
    const part = parts.get(box);
    if (!part) return copy.body;
    // A table takes its place among the paragraphs with its first words.
    const table = parts.get(part.table)!.element;
    if (!table.parentNode) placeFor(part.table.parent).append(table);
    return part.element;
  };
}
