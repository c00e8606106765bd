import { type Block, squeeze, superscript } from '../plain-text';
import { tableBlocks } from '../table';

const tags = (names: string): Set<string> => new Set(names.toUpperCase().split(' '));
const UNREAD = tags(
  'title script style noscript template svg canvas iframe object audio video nav button select textarea rt rp del s strike annotation',
);
const BREAKS = tags(
  'address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul',
);
const UNSEEN = '[hidden], [aria-hidden="true"], .mw-editsection, .mw-cite-backlink, .sr-only';
const MAX_SPAN = 100;

/** The words under a node as a reader sees them, block by block. */
export function htmlBlocks(root: Node): Block[] {
  const blocks: Block[] = [];
  let words = '';
  const end = (kind: Block['kind']): void => {
    const text = words.split('\n').map(squeeze).join('\n').trim();
    for (const part of kind === 'paragraph' ? text.split(/\n\n+/) : [squeeze(text)])
      if (part) blocks.push({ kind, text: part });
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
    else if (tag === 'SUP') words += superscript(words, raisedText(element));
    else if (tag === 'TABLE' && holdsData(element)) {
      end(kind);
      for (const block of readTable(element)) blocks.push(block);
    } else {
      const inner = /^H\d$/.test(tag) ? 'heading' : tag === 'LI' ? 'item' : kind;
      if (BREAKS.has(tag)) end(kind);
      for (const child of element.childNodes) visit(child, inner, keepsLines || tag === 'PRE');
      if (BREAKS.has(tag)) end(inner);
    }
  };
  for (const child of root.childNodes) visit(child, 'paragraph', false);
  end('paragraph');
  return blocks;
}

function isUnread(element: Element): boolean {
  return (
    UNREAD.has(element.tagName.toUpperCase()) ||
    element.matches(UNSEEN) ||
    /display:\s*none|visibility:\s*hidden/i.test(element.getAttribute('style') ?? '')
  );
}

/** A raised link is always a note's mark. */
function raisedText(element: Element): string {
  const isLink = element.querySelector('a[href*="#"]') ?? element.closest('a[href*="#"]');
  return isLink ? '' : (element.textContent ?? '');
}

/** Old pages and newsletters use tables for layout. */
function holdsData(table: Element): boolean {
  if (table.getAttribute('role') === 'presentation' || table.querySelector('table')) return false;
  if (table.querySelector('th')) return true;
  const isLong = (cell: Element): boolean => squeeze(cell.textContent ?? '').length > 400;
  return table.querySelectorAll('tr').length > 1 && ![...table.querySelectorAll('td')].some(isLong);
}

function readTable(table: Element): Block[] {
  const textOf = (element: Element): string =>
    squeeze(
      htmlBlocks(element)
        .map((block) => block.text)
        .join(' '),
    );
  const cellsOf = (row: Element): Element[] =>
    [...row.querySelectorAll('td, th')].filter((cell) => !isUnread(cell));
  const rows = [...table.querySelectorAll('tr')].filter((row) => !isUnread(row) && textOf(row));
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
    ? rows.findIndex((row) => !isHeader(row))
    : -1;
  const caption = table.querySelector('caption');
  return [
    { kind: 'paragraph', text: caption ? textOf(caption) : '' },
    ...tableBlocks(
      grid.map((row) => Array.from(row, (cell) => cell ?? '')),
      headerRows < 0 ? undefined : headerRows,
    ),
  ];
}
