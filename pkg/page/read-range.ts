// Turns part of a page into the text that a reader sees, and spans of that text back into ranges.

/** A run of characters with no white space, which is the same in its node and in the text. */
interface Word {
  node: Text;
  nodeOffset: number;
  start: number;
  end: number;
}

export interface Reading {
  text: string;
  words: Word[];
}

const UNREAD = 'script, style, noscript, template, textarea, select, rt, rp, svg';

export function readRange(range: Range): Reading {
  const words: Word[] = [];
  let text = '';
  let last = '';
  // White space waits here for the next word, so that none leads, trails or doubles.
  let gap = '';

  function readText(node: Text): void {
    const from = node === range.startContainer ? range.startOffset : 0;
    const to = node === range.endContainer ? range.endOffset : node.length;
    for (const { 0: run, index } of node.data.slice(from, to).matchAll(/\s+|[^\s\u00AD]+/g)) {
      if (run.trim() === '') {
        if (/\n\s*\n/.test(run) && keepsLineBreaks(node)) gap = '\n\n';
        else gap ||= ' ';
        continue;
      }
      if (text) text += gap;
      gap = '';
      const start = text.length;
      words.push({ node, nodeOffset: from + index, start, end: start + run.length });
      text += run;
      last = run;
    }
  }

  function visit(node: Node): void {
    if (!range.intersectsNode(node)) return;
    if (node instanceof Text) return readText(node);
    if (!(node instanceof Element)) return node.childNodes.forEach(visit);
    const { display, visibility } = getComputedStyle(node);
    if (display === 'none' || visibility !== 'visible' || node.matches(UNREAD)) return;
    if (node.localName === 'br') return void (gap = gap.includes('\n') ? '\n\n' : '\n');
    if (node.localName === 'sup') {
      if (isFootnote(node, last)) return;
      // Or ten to the sixth would read as 106.
      if (!gap && /\d$/.test(last) && /^[-−]?\d/.test(node.textContent)) gap = '^';
    }
    const endsBlock = !isInline(display);
    if (endsBlock) gap = '\n\n';
    node.childNodes.forEach(visit);
    if (endsBlock) gap = '\n\n';
  }

  visit(range.commonAncestorContainer);
  return { text, words };
}

/** The range that holds a span of the reading, unless the page no longer says the same there. */
export function rangeOf({ text, words }: Reading, start: number, end: number): Range | undefined {
  const first = words.find((word) => word.end > start);
  const last = words.findLast((word) => word.start < end);
  if (!first || !last) return undefined;
  const from = first.nodeOffset + Math.max(start - first.start, 0);
  const to = last.nodeOffset + Math.min(end, last.end) - last.start;
  if (!first.node.isConnected || from > first.node.length) return undefined;
  if (!last.node.isConnected || to > last.node.length) return undefined;
  const range = new Range();
  range.setStart(first.node, from);
  range.setEnd(last.node, to);
  return readRange(range).text === text.slice(start, end).trim() ? range : undefined;
}

export function isInline(display: string): boolean {
  return /^(inline|contents|ruby|math)/.test(display);
}

function keepsLineBreaks({ parentElement }: Text): boolean {
  return !!parentElement && /^(pre|break)/.test(getComputedStyle(parentElement).whiteSpace);
}

/** Other superscripts are part of the sentence: exponents, units and ordinals. */
function isFootnote(superscript: Element, wordBefore: string): boolean {
  const label = superscript.textContent.trim();
  if (/^(\[.*\]|\(\d+\)|[*†‡]+)$/s.test(label)) return true;
  if (superscript.querySelector('a') ?? superscript.closest('a[href*="#"]')) return true;
  return /^\d[\d,–\s-]*$/.test(label) && /([.,;:!?”’"%]|\p{L}{4})$/u.test(wordBefore);
}
