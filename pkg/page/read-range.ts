// Turns part of a page into the text that a reader sees, and spans of that text back into ranges.
import { countWhile, documentOf, isElement, isOnPage, isText } from './dom';

/** A run of characters with no white space, which is the same in its node and in the text. */
export interface Word {
  node: Text;
  nodeOffset: number;
  start: number;
  end: number;
}

export interface PageText {
  text: string;
  words: Word[];
}

const UNREAD = /^(script|style|noscript|template|textarea|select|rt|rp|svg|video|audio|canvas)$/;

/** Writes down the nodes that it is shown, in their order. */
export class Transcript implements PageText {
  text = '';
  readonly words: Word[] = [];
  private last = '';
  /** White space waits here for the next word, so that none leads, trails or doubles. */
  private gap = '';

  addText(node: Text, from = 0, to = node.length): void {
    for (const { 0: run, index } of node.data.slice(from, to).matchAll(/\s+|[^\s\u00AD]+/g)) {
      if (run.trim() === '') {
        if (this.text && /\n\s*\n/.test(run) && keepsLineBreaks(node)) this.endBlock();
        else this.gap ||= ' ';
        continue;
      }
      if (this.text) this.text += this.gap;
      this.gap = '';
      const start = this.text.length;
      this.words.push({ node, nodeOffset: from + index, start, end: start + run.length });
      this.text += run;
      this.last = run;
    }
  }

  /** How an element's content is to be read, if at all. */
  meet(element: Element): 'inline' | 'block' | 'hidden' | 'unread' {
    const name = element.localName;
    if (UNREAD.test(name)) return 'unread';
    const style = getComputedStyle(element);
    const { display } = style;
    if (display === 'none' || style.visibility !== 'visible') return 'hidden';
    if (name === 'br') {
      this.gap = this.gap.includes('\n') ? '\n\n' : '\n';
      return 'unread';
    }
    if (name === 'sup') {
      if (isFootnote(element, this.last)) return 'unread';
      // Or ten to the sixth would read as 106.
      if (!this.gap && /\d$/.test(this.last) && /^[-−]?\d/.test(element.textContent))
        this.gap = '^';
    }
    if (isInline(display)) return 'inline';
    if (isForScreenReaders(style)) return 'hidden';
    return isDropCap(element, style) ? 'inline' : 'block';
  }

  endBlock(): void {
    this.gap = '\n\n';
  }
}

export function readRange(range: Range): PageText {
  const transcript = new Transcript();
  const { startContainer, startOffset, endContainer, endOffset } = range;
  // Asking the range about each node would cost a walk over that node's siblings.
  const [firstChildren, lastChildren] = [pathTo(startContainer), pathTo(endContainer)];

  function visit(node: Node): void {
    if (isText(node)) {
      const from = node === startContainer ? startOffset : 0;
      return transcript.addText(node, from, node === endContainer ? endOffset : node.length);
    }
    const kind = isElement(node) ? transcript.meet(node) : 'inline';
    if (kind === 'hidden' || kind === 'unread') return;
    if (kind === 'block') transcript.endBlock();
    let child: Node | null | undefined =
      node === startContainer
        ? node.childNodes[startOffset]
        : (firstChildren.get(node) ?? node.firstChild);
    const beyond =
      node === endContainer ? node.childNodes[endOffset] : lastChildren.get(node)?.nextSibling;
    for (; child && child !== beyond; child = child.nextSibling) visit(child);
    if (kind === 'block') transcript.endBlock();
  }

  visit(range.commonAncestorContainer);
  return { text: transcript.text, words: transcript.words };
}

/** For each ancestor of a node, its child that leads there. */
function pathTo(node: Node): Map<Node, Node> {
  const path = new Map<Node, Node>();
  for (; node.parentNode; node = node.parentNode) path.set(node.parentNode, node);
  return path;
}

/** The range that holds a span of the reading, unless the page no longer says the same there. */
export function rangeOf({ text, words }: PageText, start: number, end: number): Range | undefined {
  const first = words[countWhile(words, (word) => word.end <= start)];
  const last = words[countWhile(words, (word) => word.start < end) - 1];
  if (!first || !last || !(start < end)) return undefined;
  const from = first.nodeOffset + Math.max(start - first.start, 0);
  const to = last.nodeOffset + Math.min(end, last.end) - last.start;
  if (!isOnPage(first.node) || from > first.node.length) return undefined;
  if (!isOnPage(last.node) || to > last.node.length) return undefined;
  const range = documentOf(first.node).createRange();
  range.setStart(first.node, from);
  range.setEnd(last.node, to);
  const found = readRange(range).text;
  return found && found === text.slice(start, end).trim() ? range : undefined;
}

/** Such as "(opens in a new tab)", which would cut its sentence in two. */
function isForScreenReaders(style: CSSStyleDeclaration): boolean {
  if (style.position !== 'absolute') return false;
  return (
    /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath)
  );
}

function isDropCap(element: Element, style: CSSStyleDeclaration): boolean {
  if (element.childElementCount > 0 || style.float === 'none') return false;
  return /^["“‘]?\p{Lu}$/u.test(element.textContent);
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
