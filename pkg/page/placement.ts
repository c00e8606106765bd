// Finds a place for a badge that is near its claim and covers none of the page's words.
// All is measured in the viewport of the claim's own document.
import { documentOf, frameOf, inOurViewport, isText, parentOf, type Tree } from './dom';
import { isInline } from './read-range';

export interface Sizes {
  /** Its widths with the source's name, and without. */
  full: number;
  short: number;
  height: number;
}

export interface Place {
  box: DOMRect;
  /** The fullest that there is room for. An `icon` stands beside the line, and a `dot` above its full stop. */
  form: 'full' | 'short' | 'icon' | 'dot';
  isProbed?: boolean;
}

const GAP = 6;
const MARGIN_GAP = 10;
const ICON = 16;
const DOT = 12;
const LINES_TRIED = 6;
/** More characters than a line holds. */
const REACH = 300;
const PICTURES = 'img, video, canvas, svg, iframe, input, textarea, select, button';

/** The boxes of the badges that have their places, by rows, so that a look-up does not grow with the page. */
export class Taken {
  private readonly rows = new Map<number, DOMRect[]>();

  add(box: DOMRect): void {
    const row = rowOf(box);
    if (!this.rows.get(row)?.push(box)) this.rows.set(row, [box]);
  }

  holds(box: DOMRect): boolean {
    const near = [-1, 0, 1].flatMap((step) => this.rows.get(rowOf(box) + step) ?? []);
    return near.some((other) => overlap(box, other));
  }
}

function rowOf({ top }: DOMRect): number {
  return Math.floor(top / 64);
}

export function blockOf(node: Node): Element {
  let element = node.nodeType === Node.ELEMENT_NODE ? (node as Element) : parentOf(node);
  while (element?.parentElement && isInline(getComputedStyle(element).display)) {
    element = element.parentElement;
  }
  return element ?? documentOf(node).documentElement;
}

/** False if the end of the claim is hidden, has scrolled out of its box, or is under a sticky header. */
export function isInSight(range: Range, isOnScreen: boolean, overlay: Element): boolean {
  const [line] = closingLines(range);
  const end = range.endContainer;
  if (!line || isClipped(line, end)) return false;
  const block = blockOf(end);
  if (block.checkVisibility?.({ visibilityProperty: true }) === false && block.clientHeight > 0)
    return false;
  return !isOnScreen || !isCovered(line, block, overlay);
}

export function placeBadge(
  range: Range,
  { full, short, height }: Sizes,
  isTaken: (box: DOMRect) => boolean,
  isOnScreen: boolean,
  overlay: Element,
): Place | undefined {
  const lines = closingLines(range);
  if (!lines[0]) return undefined;
  const block = blockOf(range.endContainer);
  const line = (lines[0] = withFootnotes(lines[0], range, block));
  const column = block.getBoundingClientRect();
  const pageWidth = documentOf(block).documentElement.clientWidth;
  const words = wordsAround(range, block);
  // With other words between them, a badge would seem to be the verdict on those.
  const adjoins = (box: DOMRect, line: DOMRect): boolean => {
    const [from, to] = box.left > line.left ? [line.right, box.right] : [box.left, line.left];
    const reach = new DOMRect(from + 1, line.top + line.height / 2, to - from - 2, 1);
    return !words.some((word) => overlap(word, reach) || overlap(word, inset(box)));
  };
  const forms = [
    ['full', full, height, GAP, MARGIN_GAP],
    ['short', short, height, GAP, MARGIN_GAP],
    ['icon', ICON, ICON, 3, 0],
  ] as const;
  for (const [form, width, height, gap, marginGap] of forms) {
    const at = (left: number, line: DOMRect): { line: DOMRect; box: DOMRect } => ({
      line,
      box: new DOMRect(left, line.top + (line.height - height) / 2, width, height),
    });
    const box = [
      ...lines.map((line) => at(line.right + gap, line)),
      ...lines.map((line) => at(column.left - marginGap - width, line)),
    ].find(
      ({ box, line }) =>
        box.left >= 0 &&
        box.right <= pageWidth - (form === 'icon' ? 0 : GAP) &&
        adjoins(box, line) &&
        !isTaken(box) &&
        !(isOnScreen && coversNeighbour(box, block, overlay)),
    )?.box;
    if (box) return { box, form };
  }
  // Above the claim's own last letters. Over the space after them, it would open the next sentence.
  const end = getComputedStyle(block).direction === 'rtl' ? line.left : line.right - DOT;
  const left = Math.max(Math.min(end, pageWidth - DOT), 0);
  const corner = new DOMRect(left, line.top - (DOT * 2) / 3, DOT, DOT);
  // Claims of one sentence may end on the same word.
  while (isTaken(corner)) corner.x -= ICON + 2;
  return { box: corner, form: 'dot' };
}

/** A badge stands after the footnote marks that follow its claim, so that they can be clicked. */
function withFootnotes(line: DOMRect, range: Range, block: Element): DOMRect {
  let { right } = line;
  const end = range.endContainer;
  if (isText(end) && /[^\s.,;]/.test(end.substringData(range.endOffset, REACH))) return line;
  const walker = documentOf(block).createTreeWalker(block, NodeFilter.SHOW_TEXT);
  walker.currentNode = end;
  while (walker.nextNode()) {
    const { parentElement, textContent } = walker.currentNode;
    const mark = parentElement?.closest('sup');
    if (!mark && /[^\s.,;]/.test(textContent ?? '')) break;
    const box = mark?.getBoundingClientRect();
    if (box && box.top < line.top + line.height / 2 && box.bottom > line.top + 2)
      right = Math.max(right, box.right);
  }
  return new DOMRect(line.left, line.top, right - line.left, line.height);
}

/** The claim's last lines, last first. Of a very tall selection, the last that are seen. */
function closingLines(range: Range): DOMRect[] {
  const lines: DOMRect[] = [];
  for (const box of range.getClientRects()) {
    if (box.width === 0) continue;
    const middle = box.top + box.height / 2;
    // A link has boxes of its own, which come before those of its words, on each of its lines.
    const last = lines
      .slice(-LINES_TRIED)
      .find(({ top, bottom }) => middle > top && middle < bottom);
    if (!last) lines.push(DOMRect.fromRect(box));
    else {
      const left = Math.min(last.left, box.left);
      last.width = Math.max(last.right, box.right) - left;
      last.x = left;
    }
  }
  const isTall = lines[0] && lines.at(-1)!.bottom - lines[0].top > innerHeight;
  const seen = isTall ? lines.filter((line) => line.bottom < innerHeight) : lines;
  return (seen.length > 0 ? seen : lines).slice(-LINES_TRIED).reverse();
}

function isClipped(line: DOMRect, node: Node): boolean {
  const { body, documentElement } = documentOf(node);
  for (
    let box = parentOf(node);
    box && box !== body && box !== documentElement;
    box = parentOf(box)
  ) {
    const { overflow, display } = getComputedStyle(box);
    const clips = overflow !== 'visible' && display !== 'inline' && display !== 'contents';
    if (clips && !overlap(line, box.getBoundingClientRect())) return true;
  }
  const frame = frameOf(node);
  if (!frame) return false;
  return !overlap(inOurViewport(line, node), inOurViewport(frame.getBoundingClientRect(), frame));
}

function isCovered(line: DOMRect, block: Element, overlay: Element): boolean {
  const stack = stackAt(line.right - 1, line.top + line.height / 2, block, overlay);
  const depth = stack.findIndex((element) => block.contains(element));
  return stack
    .slice(0, Math.max(depth, 0))
    .some((above) => /fixed|sticky/.test(getComputedStyle(above).position));
}

function coversNeighbour(box: DOMRect, block: Element, overlay: Element): boolean {
  return [box.left + 1, box.left + box.width / 2, box.right - 1].some((x) => {
    const [element] = stackAt(x, box.top + box.height / 2, block, overlay);
    if (!element || element.contains(block)) return false;
    if (element.matches(PICTURES)) return true;
    const walker = documentOf(element).createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let count = 0; count < 40 && walker.nextNode(); count++) {
      if (boxesOf(walker.currentNode as Text).some((word) => overlap(word, box))) return true;
    }
    return false;
  });
}

/** Other markers' overlays are left out too. */
function stackAt(x: number, y: number, block: Element, overlay: Element): Element[] {
  const stack = (block.getRootNode() as Tree).elementsFromPoint(x, y);
  return stack.filter(({ localName }) => localName !== overlay.localName);
}

/** The boxes of the words on either side of a claim. Its block may be a whole article. */
function wordsAround(range: Range, block: Element): DOMRect[] {
  const boxes: DOMRect[] = [];
  const walker = documentOf(block).createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const { startContainer: start, startOffset, endContainer: end, endOffset } = range;
  if (isText(start)) boxes.push(...boxesOf(start, startOffset - REACH, startOffset));
  if (isText(end)) boxes.push(...boxesOf(end, endOffset, endOffset + REACH));
  for (const isAfter of [false, true]) {
    walker.currentNode = isAfter ? end : start;
    if (!block.contains(walker.currentNode)) continue;
    for (let length = 0; length < REACH && (isAfter ? walker.nextNode() : walker.previousNode());) {
      const node = walker.currentNode as Text;
      const from = isAfter ? 0 : node.length - REACH;
      if (!(isAfter && node.parentElement?.closest('sup')))
        boxes.push(...boxesOf(node, from, from + REACH));
      length += node.data.trim().length + 1;
    }
  }
  return boxes;
}

/** One range serves all measuring, since each live range slows every change to its document. */
let ruler: Range | undefined;

function boxesOf(node: Text, from = 0, to = REACH * 10): DOMRect[] {
  const [start, end] = [Math.max(from, 0), Math.min(to, node.length)];
  if (!node.data.slice(start, end).trim()) return [];
  ruler ??= new Range();
  ruler.setStart(node, start);
  ruler.setEnd(node, end);
  const boxes = [...ruler.getClientRects()];
  ruler.setStart(document, 0);
  ruler.collapse(true);
  return boxes;
}

/** A line's box reaches a little beyond its letters. */
function inset({ x, y, width, height }: DOMRect): DOMRect {
  return new DOMRect(x, y + 3, width, height - 6);
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
