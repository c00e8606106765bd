// Says when a page is worth reading again. It never polls, and a ticker never sets it off.
import { isElement, isOnPage, isText, type Tree } from './dom';
import type { Survey } from './survey';

/** A change counts once its node has been left alone this long. */
const SETTLE_MS = 300;
/** A place whose changes have brought no new text this often is a clock, a counter or an advert. */
const MOST_FALSE_ALARMS = 2;
/** From such a place, only an addition of this many characters is looked at. */
const PARAGRAPH = 80;
/** Of a larger batch only the last changes are kept, since any one of them has the page read again. */
const MOST_RECORDS = 500;
const UNSEEN = /^(head|title|script|style|link|meta|plumbline-.*)$/;

export class TextWatcher {
  private observers = new Map<Tree, AbortController>();
  /** Each node that has changed, with the time and the element in which it happened. */
  private readonly changes = new Map<Node, { at: number; place: Node }>();
  private readonly falseAlarms = new WeakMap<Node, number>();
  private alarms = new Set<Node>();
  private dormant: Survey['dormant'] = [];
  private isDue = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly onChange: () => void,
    private readonly onScroll: () => void,
    private readonly signal: AbortSignal,
  ) {
    signal.addEventListener('abort', () => {
      clearTimeout(this.timer);
      this.follow({ trees: new Set(), dormant: [] });
    });
  }

  /** Watches these trees, and no others. */
  follow({ trees, dormant }: Pick<Survey, 'trees' | 'dormant'>): void {
    const before = this.observers;
    this.observers = new Map(
      [...trees].map((tree) => [tree, before.get(tree) ?? this.watch(tree)]),
    );
    for (const [tree, observer] of before) if (!trees.has(tree)) observer.abort();
    this.dormant = dormant;
  }

  /** Has the page read again soon, whatever else happens. */
  insist(): void {
    this.isDue = true;
    this.wake();
  }

  /** To be told after each reading, so that it learns which changes mean nothing. */
  learn(wasFruitful: boolean): void {
    for (const place of this.alarms)
      this.falseAlarms.set(place, wasFruitful ? 0 : (this.falseAlarms.get(place) ?? 0) + 1);
    this.alarms = new Set();
  }

  isRestless(node: Node): boolean {
    return this.changes.has(node);
  }

  private watch(tree: Tree): AbortController {
    const lifetime = new AbortController();
    const options = { capture: true, passive: true, signal: lifetime.signal };
    const observer = new MutationObserver((records) => this.note(records));
    observer.observe(tree, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: ['class', 'style', 'hidden', 'open'],
    });
    lifetime.signal.addEventListener('abort', () => observer.disconnect());
    const onLoad = ({ target }: Event): void =>
      (target as HTMLIFrameElement).contentDocument ? this.insist() : this.wake();
    tree.addEventListener('load', onLoad, options);
    tree.addEventListener('scroll', this.onScroll, options);
    return lifetime;
  }

  private note(records: MutationRecord[]): void {
    const at = performance.now();
    if (records.length > MOST_RECORDS) this.isDue = true;
    for (const { type, target, addedNodes, removedNodes } of records.slice(-MOST_RECORDS)) {
      const place = isText(target) ? target.parentNode : target;
      if (type === 'attributes' || !place || !isSeen(place)) continue;
      if (type === 'characterData' || holdsText(removedNodes))
        this.changes.set(target, { at, place });
      for (let index = 0; index < Math.min(addedNodes.length, MOST_RECORDS); index++) {
        const node = addedNodes[index]!;
        if (isSeen(node)) this.changes.set(node, { at, place });
      }
    }
    this.wake();
  }

  private wake(): void {
    if (!this.signal.aborted) this.timer ??= setTimeout(() => this.settle(), SETTLE_MS);
  }

  private settle(): void {
    this.timer = undefined;
    const settled = performance.now() - SETTLE_MS * 0.9;
    for (const [node, { at, place }] of this.changes) {
      if (!isOnPage(node)) this.changes.delete(node);
      else if (at <= settled) {
        this.changes.delete(node);
        const isKnownNoise = (this.falseAlarms.get(place) ?? 0) >= MOST_FALSE_ALARMS;
        if (isKnownNoise && (node === place || (node.textContent ?? '').length < PARAGRAPH))
          continue;
        this.alarms.add(place);
        this.isDue = true;
      }
    }
    if (this.changes.size > 0) this.wake();
    if (!this.isDue && !this.dormant.some(({ element, isAwake }) => isAwake(element))) return;
    this.isDue = false;
    this.onChange();
  }
}

function isSeen(node: Node): boolean {
  return isElement(node) ? !UNSEEN.test(node.localName) : node.nodeType !== Node.COMMENT_NODE;
}

function holdsText(nodes: NodeList): boolean {
  return nodes.length > 1 || (nodes.length === 1 && isSeen(nodes[0]!));
}
