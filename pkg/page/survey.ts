// One walk over all that a page shows, through open shadow roots and frames of its own origin.
import { isElement, isText, type Tree } from './dom';
import { type PageText, Transcript } from './read-range';
import type { Work } from './slices';

/** An element that the walk went into. */
export interface Box {
  element: Element;
  parent?: Box;
  depth: number;
  tree: Tree;
  /** It is, or is inside, a link or a button. */
  isControl: boolean;
}

/** A run of text with no block boundary in it: a paragraph, a heading, an item or a cell. */
export interface Block extends PageText {
  /** The innermost box that holds all of it. */
  box: Box;
  /** How many of its characters are in links and buttons. */
  linked: number;
  anchors: { anchor: HTMLAnchorElement; start: number }[];
}

export interface Survey {
  /** Parents stand before their children. */
  boxes: Box[];
  blocks: Block[];
  trees: Set<Tree>;
  /** Elements that may show text later with no change to the nodes: hidden, or not yet upgraded. */
  dormant: { element: Element; isAwake: (element: Element) => boolean }[];
  /** The page goes on beyond the limits. */
  isCut: boolean;
}

const MOST_NODES = 300_000;
const MOST_CHARACTERS = 2_000_000;
const MOST_DORMANT = 500;
/** A long text node is read this much at a time. */
const STRETCH = 10_000;

interface Visit {
  box: Box;
  /** The tree of the children, which for a host, a slot or a frame is not the element's own. */
  tree: Tree;
  children: ArrayLike<Node>;
  next: number;
  isBlock: boolean;
}

/** `readsDrafts` is for a page that the user hands in herself, and of which nothing is off limits. */
export function* survey(root: Element, { readsDrafts = false } = {}): Work<Survey> {
  const found: Survey = { boxes: [], blocks: [], trees: new Set(), dormant: [], isCut: false };
  const stack: Visit[] = [];
  let transcript = new Transcript();
  let block: Omit<Block, keyof PageText> | undefined;
  let blockTree: Tree | undefined;
  let openAnchor: HTMLAnchorElement | undefined;
  let characters = 0;

  function endBlock(): void {
    if (!block) return;
    found.blocks.push({ ...block, text: transcript.text, words: transcript.words });
    transcript = new Transcript();
    block = undefined;
  }

  function* read(node: Text, { box, tree }: Visit): Work {
    const { data } = node;
    if (!/[^\s\u00AD]/.test(data)) return block && transcript.addText(node);
    // No range can reach from one tree into another.
    if (tree !== blockTree) endBlock();
    blockTree = tree;
    const { length: firstWord } = transcript.words;
    for (let from = 0; from < data.length && characters < MOST_CHARACTERS; from += STRETCH) {
      transcript.addText(node, from, from + STRETCH);
      characters += Math.min(data.length - from, STRETCH);
      yield;
    }
    const start = transcript.words[firstWord]?.start;
    if (start === undefined) return;
    block ??= { box, linked: 0, anchors: [] };
    block.box = commonBox(block.box, box);
    if (box.isControl) block.linked += transcript.text.length - start;
    if (openAnchor) block.anchors.push({ anchor: openAnchor, start });
    openAnchor = undefined;
  }

  function enter(element: Element, tree: Tree, parent?: Box): void {
    if (parent && !readsDrafts && isOffLimits(element)) return endBlock();
    const kind = transcript.meet(element);
    const name = element.localName;
    if (kind === 'hidden') return watch(element, isShown);
    if (kind === 'unread') {
      // A footnote's mark is not read, and belongs to the word before it.
      const anchors = name === 'sup' ? [openAnchor, ...element.querySelectorAll('a')] : [];
      for (const anchor of anchors) {
        if (anchor) block?.anchors.push({ anchor, start: transcript.text.length - 1 });
      }
      return;
    }
    const isLink = name === 'a' && element.hasAttribute('href');
    const isControl = isLink || name === 'button' || name === 'label' || !!parent?.isControl;
    const box = { element, parent, depth: stack.length, tree, isControl };
    const isBlock = kind === 'block' || name === 'iframe';
    if (isBlock) endBlock();
    if (isLink) openAnchor = element as HTMLAnchorElement;
    if (name.includes('-') && !element.matches(':defined')) watch(element, isDefined);
    if (isFolded(element)) watch(element, (details) => !isFolded(details));
    const content = contentOf(element, tree);
    found.boxes.push(box);
    found.trees.add(content.tree);
    stack.push({ box, ...content, next: 0, isBlock });
  }

  function watch(element: Element, isAwake: (element: Element) => boolean): void {
    const mayHoldText = isAwake !== isShown || element.firstChild;
    if (mayHoldText && found.dormant.length < MOST_DORMANT)
      found.dormant.push({ element, isAwake });
  }

  found.trees.add(root.getRootNode() as Tree);
  enter(root, root.getRootNode() as Tree);
  for (let visit, nodes = 0; (visit = stack.at(-1)); nodes++) {
    found.isCut = nodes > MOST_NODES || characters >= MOST_CHARACTERS;
    if (found.isCut) break;
    const node = visit.children[visit.next++];
    if (!node) {
      stack.pop();
      if (visit.isBlock) endBlock();
      if (visit.box.element === openAnchor) openAnchor = undefined;
    } else if (isText(node)) yield* read(node, visit);
    else if (isElement(node)) enter(node, visit.tree, visit.box);
    yield;
  }
  endBlock();
  return found;
}

/** What is drawn in an element. The list is a copy, since the page runs on between slices. */
function contentOf(element: Element, tree: Tree): Pick<Visit, 'tree' | 'children'> {
  const { shadowRoot, localName } = element;
  if (shadowRoot) return { tree: shadowRoot, children: childrenOf(shadowRoot) };
  if (localName === 'iframe' || localName === 'frame') {
    const page = (element as HTMLIFrameElement).contentDocument;
    return page ? { tree: page, children: childrenOf(page) } : { tree, children: [] };
  }
  const assigned = localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  if (assigned[0]) return { tree: assigned[0].getRootNode() as Tree, children: assigned };
  if (isFolded(element)) return { tree, children: element.querySelectorAll(':scope > summary') };
  return { tree, children: childrenOf(element) };
}

function childrenOf(parent: Node): Node[] {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function commonBox(a: Box, b: Box): Box {
  while (a !== b) {
    if (a.depth > b.depth) a = a.parent!;
    else b = b.parent!;
  }
  return a;
}

/** What the user is typing must not be sent anywhere, and a publisher may keep other text out. */
function isOffLimits(element: Element): boolean {
  const isDraft =
    (element.getAttribute('contenteditable') ?? 'false') !== 'false' ||
    (element.localName === 'body' && element.ownerDocument.designMode === 'on');
  return isDraft || element.hasAttribute('data-plumbline-skip');
}

function isFolded(element: Element): boolean {
  return element.localName === 'details' && !element.hasAttribute('open');
}

function isShown(element: Element): boolean {
  return element.isConnected && new Transcript().meet(element) !== 'hidden';
}

function isDefined(element: Element): boolean {
  return element.matches(':defined');
}
