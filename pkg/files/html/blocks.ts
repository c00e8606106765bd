import type { Block } from '../block';
import { marksNote, squeeze, subscript, superscript } from '../plain-text';
import { gridRows, tableBlocks } from '../table';
import { STRUCK_OUT } from './as-seen';

const tags = (names: string): Set<string> => new Set(names.toUpperCase().split(' '));
const UNREAD = tags(
  'title script style noscript template svg canvas iframe object audio video nav button select textarea rt rp annotation',
);
const BREAKS = tags(
  'address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul',
);
const WIKI_TOOLS = '.mw-editsection, .mw-cite-backlink';
const MAX_SPAN = 100;

export function hasNotes(page: Document): boolean {
  return [...page.querySelectorAll('sup')].some(
    (raised) =>
      isNoteLink(raised) ||
      marksNote(raised.previousSibling?.textContent ?? '', raised.textContent ?? ''),
  );
}

/** The words under a node of a page that has been reduced to what is seen, block by block. */
export function htmlBlocks(root: Node, hasNotes: boolean): Block[] {
  const blocks: Block[] = [];
  let words = '';
  /** The number of the list item whose words come next. */
  let number = '';
  let quoteDepth = 0;
  const end = (kind: Block['kind']): void => {
    const text = withoutStruck(words).split('\n').map(squeeze).join('\n').trim();
    for (const part of kind === 'paragraph' ? text.split(/\n\n+/) : [squeeze(text)])
      if (part) blocks.push({ kind, text: number + part, quoteDepth });
    if (text) number = '';
    words = '';
  };
  const visit = (node: Node, kind: Block['kind'], keepsLines: boolean): void => {
    if (node.nodeType === node.TEXT_NODE) {
      const text = node.textContent ?? '';
      words += keepsLines ? text : text.replace(/\s+/g, ' ');
    }
    if (node.nodeType !== node.ELEMENT_NODE || isUnread(node as Element)) return;
    const element = node as Element;
    const tag = element.tagName.toUpperCase();
    if (tag === 'BR') words += '\n';
    else if (tag === 'SUP') {
      const next = element.nextSibling;
      const after = `${next?.textContent?.slice(0, 2) ?? ''}${next?.nextSibling?.textContent?.[0] ?? ''}`;
      if (!isNoteLink(element))
        words += superscript(words, element.textContent ?? '', { after, hasNotes });
    } else if (tag === 'SUB') words += subscript(words, element.textContent ?? '');
    else if (tag === 'TABLE' && holdsData(element)) {
      end(kind);
      for (const block of readTable(element, hasNotes)) blocks.push({ ...block, quoteDepth });
    } else {
      const inner = /^H\d$/.test(tag) ? 'heading' : tag === 'LI' ? 'item' : kind;
      if (BREAKS.has(tag)) end(kind);
      if (tag === 'BLOCKQUOTE') quoteDepth++;
      const numbers = tag === 'OL' ? numbersOf(element) : undefined;
      for (const child of element.childNodes) {
        number = numbers?.get(child) ?? number;
        visit(child, inner, keepsLines || tag === 'PRE');
        if (numbers) number = '';
      }
      if (BREAKS.has(tag)) end(inner);
      if (tag === 'BLOCKQUOTE') quoteDepth--;
    }
  };
  for (const child of root.childNodes) visit(child, 'paragraph', false);
  end('paragraph');
  return blocks;
}

function withoutStruck(words: string): string {
  return words.replace(new RegExp(`${STRUCK_OUT}+`, 'g'), (gap, at: number) =>
    /^\d\d$/.test(`${words[at - 1]}${words[at + gap.length]}`) ? ' ' : '',
  );
}

function isUnread(element: Element): boolean {
  return UNREAD.has(element.tagName.toUpperCase()) || element.matches(WIKI_TOOLS);
}

/** A raised link is always a note's mark. */
function isNoteLink(raised: Element): boolean {
  return Boolean(raised.querySelector('a[href*="#"]') ?? raised.closest('a[href*="#"]'));
}

/** They may be ranks or years. A list that counts in letters has none. */
function numbersOf(list: Element): Map<Node, string> {
  const items = [...list.children].filter((item) => item.localName === 'li');
  const given = (element: Element, name: string): number | undefined =>
    /^-?\d{1,9}$/.test(element.getAttribute(name) ?? '')
      ? Number(element.getAttribute(name))
      : undefined;
  const step = list.hasAttribute('reversed') ? -1 : 1;
  let last = (given(list, 'start') ?? (step < 0 ? items.length : 1)) - step;
  const counted = /^[ai]$/i.test(list.getAttribute('type') ?? '') ? [] : items;
  return new Map(
    counted.map((item) => [item, `${(last = given(item, 'value') ?? last + step)}. `]),
  );
}

/** Old pages and newsletters use tables for layout. */
function holdsData(table: Element): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table')) return false;
  if (table.querySelector('th')) return true;
  const isLong = (cell: Element): boolean => squeeze(cell.textContent ?? '').length > 400;
  return table.querySelectorAll('tr').length > 1 && ![...table.querySelectorAll('td')].some(isLong);
}

function readTable(table: Element, hasNotes: boolean): Block[] {
  const textOf = (element: Element): string =>
    squeeze(
      htmlBlocks(element, hasNotes)
        .map((block) => block.text)
        .join(' '),
    );
  const cellsOf = (row: Element): Element[] =>
    [...row.querySelectorAll('td, th')].filter((cell) => !isUnread(cell));
  const rows = [...table.querySelectorAll('tr')].filter((row) => !isUnread(row));
  const grid = rows.map((): string[] => []);
  rows.forEach((row, top) => {
    let left = 0;
    for (const cell of cellsOf(row)) {
      while (grid[top]?.[left] !== undefined) left++;
      // Otherwise each wide cell would push those below it further out.
      const most = left < MAX_SPAN ? MAX_SPAN : 1;
      const span = (name: string): number =>
        Math.min(Math.max(Number(cell.getAttribute(name)) || 1, 1), most);
      const text = textOf(cell);
      for (const covered of grid.slice(top, top + span('rowspan')))
        for (let column = left; column < left + span('colspan'); column++) covered[column] = text;
    }
  });
  const isHeader = (row: Element): boolean =>
    row.closest('thead') !== null ||
    cellsOf(row).every((cell) => cell.tagName === 'TH' || !textOf(cell));
  const headerRows = table.querySelector('th, thead')
    ? rows.filter((_, top) => grid[top]?.some(Boolean)).findIndex((row) => !isHeader(row))
    : -1;
  const caption = table.querySelector('caption');
  return tableBlocks(gridRows(grid.map((row) => Array.from(row, (cell) => cell ?? ''))), {
    headerRows: headerRows < 0 ? undefined : headerRows,
    titles: caption ? [textOf(caption)] : [],
  });
}
