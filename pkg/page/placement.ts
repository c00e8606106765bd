// Finds a place for a badge that is near its claim and covers none of the page's words.
import { getOverflowAncestors } from '@floating-ui/dom';
import { isInline } from './read-range';

export interface Size {
  width: number;
  height: number;
}

export interface Place {
  /** In the viewport's coordinates. */
  box: DOMRect;
  /** There is room for the badge's icon alone. */
  compact: boolean;
}

const GAP = 6;
const MARGIN_GAP = 14;
const COMPACT = 16;
const PICTURES = 'img, video, canvas, svg, iframe, input, textarea, select, button';

export function blockOf(node: Node): Element {
  let element = node instanceof Element ? node : node.parentElement;
  while (element?.parentElement && isInline(getComputedStyle(element).display)) {
    element = element.parentElement;
  }
  return element ?? document.documentElement;
}

/** Nothing, if the end of the claim is hidden. `taken` holds the badges that have their places. */
export function placeBadge(
  range: Range,
  { width, height }: Size,
  taken: DOMRect[],
  overlay: Element,
): Place | undefined {
  const line = lastLine(range);
  const block = blockOf(range.endContainer);
  if (!line || isClipped(line, range) || isCovered(line, block, overlay)) return undefined;

  const column = block.getBoundingClientRect();
  const top = line.top + (line.height - height) / 2;
  const beside = taken.filter((other) => other.top < top + height && other.bottom > top);
  const right = Math.max(column.right + MARGIN_GAP, ...beside.map((other) => other.right + GAP));
  const lefts = [line.right + GAP, right, column.left - MARGIN_GAP - width];
  const box = lefts
    .map((left) => new DOMRect(left, top, width, height))
    .find(
      (box) =>
        box.left >= 0 &&
        box.right <= document.documentElement.clientWidth &&
        !beside.some((other) => overlap(box, other)) &&
        !coversContent(box, block, overlay),
    );
  if (box) return { box, compact: false };
  // Above the full stop and the space after it, where a footnote's number would stand.
  const corner = new DOMRect(
    line.right - COMPACT / 2 + 1,
    line.top - COMPACT / 2,
    COMPACT,
    COMPACT,
  );
  return { box: corner, compact: true };
}

/** Of a selection that is taller than the window, the last line that can be seen. */
function lastLine(range: Range): DOMRect | undefined {
  const lines = [...range.getClientRects()].filter((line) => line.width > 0);
  const isTall = range.getBoundingClientRect().height > innerHeight;
  return (isTall && lines.findLast((line) => line.bottom < innerHeight)) || lines.at(-1);
}

function isClipped(line: DOMRect, range: Range): boolean {
  return getOverflowAncestors(range.endContainer, [], false).some(
    (ancestor) =>
      ancestor instanceof Element &&
      ancestor !== document.body &&
      !overlap(line, ancestor.getBoundingClientRect()),
  );
}

/** The line has scrolled under a sticky header, or the like. */
function isCovered(line: DOMRect, block: Element, overlay: Element): boolean {
  const stack = document.elementsFromPoint(line.right - 1, line.top + line.height / 2);
  const depth = stack.findIndex((element) => block.contains(element));
  return stack
    .slice(0, Math.max(depth, 0))
    .some((above) => above !== overlay && /fixed|sticky/.test(getComputedStyle(above).position));
}

function coversContent(box: DOMRect, block: Element, overlay: Element): boolean {
  // Points find nothing outside the viewport, so the claim's own block is always measured.
  if (textOverlaps(block, box)) return true;
  return [box.left, box.left + box.width / 2, box.right].some((x) => {
    const stack = document.elementsFromPoint(x, box.top + box.height / 2);
    const element = stack.find((element) => element !== overlay);
    if (!element || element.contains(block)) return false;
    return element.matches(PICTURES) || textOverlaps(element, box);
  });
}

function textOverlaps(element: Element, box: DOMRect): boolean {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (walker.nextNode()) {
    range.selectNodeContents(walker.currentNode);
    if ([...range.getClientRects()].some((line) => overlap(line, box))) return true;
  }
  return false;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
