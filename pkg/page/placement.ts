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
const MARGIN_GAP = 10;
const COMPACT = 16;
const LINES_TRIED = 6;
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
  const lines = closingLines(range);
  if (lines[0]) lines[0] = withFootnotes(lines[0], range);
  const line = lines[0];
  const block = blockOf(range.endContainer);
  if (!line || isClipped(line, range) || isCovered(line, block, overlay)) return undefined;

  const column = block.getBoundingClientRect();
  const words = textBoxes(block);
  const at = (left: number, line: DOMRect): DOMRect =>
    new DOMRect(left, line.top + (line.height - height) / 2, width, height);
  // With other words between them, a badge would seem to be the verdict on those.
  const adjoins = (box: DOMRect, line: DOMRect): boolean => {
    const [from, to] = box.left > line.left ? [line.right, box.right] : [box.left, line.left];
    const reach = new DOMRect(from + 1, line.top + line.height / 2, to - from - 2, 1);
    return !words.some((word) => overlap(word, reach));
  };
  const box = [
    ...lines.map((line) => ({ line, box: at(line.right + GAP, line) })),
    ...lines.map((line) => ({ line, box: at(column.left - MARGIN_GAP - width, line) })),
  ].find(
    ({ box, line }) =>
      box.left >= 0 &&
      box.right <= document.documentElement.clientWidth &&
      adjoins(box, line) &&
      !taken.some((other) => overlap(box, other)) &&
      !coversNeighbour(box, block, overlay),
  )?.box;
  if (box) return { box, compact: false };
  // Above the full stop and the space after it, where a footnote's number would stand.
  const corner = new DOMRect(
    line.right - COMPACT / 2 + 1,
    line.top - COMPACT / 2,
    COMPACT,
    COMPACT,
  );
  // Claims of one sentence may end on the same word.
  while (taken.some((other) => overlap(corner, other))) corner.x -= COMPACT + 2;
  return { box: corner, compact: true };
}

/** A badge stands after the footnote marks that follow its claim, so that they can be clicked. */
function withFootnotes(line: DOMRect, range: Range): DOMRect {
  const longer = range.cloneRange();
  for (const mark of blockOf(range.endContainer).querySelectorAll('sup')) {
    if (longer.comparePoint(mark, 0) <= 0) continue;
    const between = longer.cloneRange();
    between.collapse();
    between.setEndBefore(mark);
    if (/[^\s.,;]/.test(between.toString())) break;
    longer.setEndAfter(mark);
  }
  const boxes = [...longer.getClientRects()];
  const beside = boxes.filter(
    ({ top, bottom }) => top < line.top + line.height / 2 && bottom > line.top + 2,
  );
  const right = Math.max(line.right, ...beside.map((box) => box.right));
  return new DOMRect(line.left, line.top, right - line.left, line.height);
}

/** The claim's last pieces of line, last first. Of a very tall selection, the last that are seen. */
function closingLines(range: Range): DOMRect[] {
  const lines = [...range.getClientRects()].filter((line) => line.width > 0);
  const isTall = range.getBoundingClientRect().height > innerHeight;
  const seen = isTall ? lines.filter((line) => line.bottom < innerHeight) : lines;
  return (seen.length > 0 ? seen : lines).slice(-LINES_TRIED).reverse();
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

function coversNeighbour(box: DOMRect, block: Element, overlay: Element): boolean {
  return [box.left, box.left + box.width / 2, box.right].some((x) => {
    const stack = document.elementsFromPoint(x, box.top + box.height / 2);
    const element = stack.find((element) => element !== overlay);
    if (!element || element.contains(block)) return false;
    return element.matches(PICTURES) || textBoxes(element).some((word) => overlap(word, box));
  });
}

function textBoxes(element: Element): DOMRect[] {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = new Range();
  const boxes: DOMRect[] = [];
  while (walker.nextNode()) {
    range.selectNodeContents(walker.currentNode);
    for (const box of range.getClientRects()) boxes.push(box);
  }
  return boxes;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
