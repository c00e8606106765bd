// Nodes of a frame are not instances of this window's classes, and a shadow root has no parent.

/** A document or a shadow root. Ranges, style sheets and observers stop at its edge. */
export type Tree = Document | ShadowRoot;

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isText(node: Node): node is Text {
  return node.nodeType === Node.TEXT_NODE;
}

export function documentOf(node: Node): Document {
  return node.ownerDocument ?? (node as Document);
}

/** The element that a node is drawn in, within its document. */
export function parentOf(node: Node): Element | undefined {
  const { assignedSlot, parentElement, parentNode } = node as Element;
  return assignedSlot ?? parentElement ?? (parentNode as ShadowRoot | null)?.host;
}

/** The frame that shows a node, if it is not in our own document. */
export function frameOf(node: Node): Element | undefined {
  const page = documentOf(node);
  return (page !== document && page.defaultView?.frameElement) || undefined;
}

/** A node stays connected to the document of a frame that was removed or has moved on. */
export function isOnPage(node: Node): boolean {
  return node.isConnected && documentOf(node).defaultView !== null;
}

/** The node's own tree, then each that holds it, out to our own document. */
export function treesAround(node: Node): Tree[] {
  const tree = node.getRootNode() as Tree;
  const holder = tree.ownerDocument ? tree.host : frameOf(tree);
  return holder ? [tree, ...treesAround(holder)] : [tree];
}

/** Moves a box from the viewport of a node's frame to ours. */
export function inOurViewport(box: DOMRect, node: Node): DOMRect {
  const frame = frameOf(node);
  if (!frame) return box;
  const { left, top } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const x = box.x + left + frame.clientLeft + parseFloat(paddingLeft);
  const y = box.y + top + frame.clientTop + parseFloat(paddingTop);
  return inOurViewport(new DOMRect(x, y, box.width, box.height), frame);
}

export function isOnScreen(box: DOMRect, node: Node): boolean {
  const frame = frameOf(node);
  if (frame && (box.bottom <= 0 || box.top >= frame.clientHeight)) return false;
  const { top, bottom, height } = inOurViewport(box, node);
  return height > 0 && bottom > 0 && top < innerHeight;
}

/** How many items at the head of a sorted list pass the test. */
export function countWhile<T>(sorted: T[], test: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(sorted[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}
