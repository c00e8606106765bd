import badgeStyles from './badge.css' with { type: 'text' };
import { Announcer } from './announcer';
import { BadgeLayout } from './badge-layout';
import { CardPopup, type CreateCard } from './card-popup';
import { isElement, parentOf, type Tree } from './dom';
import { HighlightRules } from './highlights';
import type { Mark } from './mark';
import overlayStyles from './overlay.css' with { type: 'text' };
import { Sheet } from './sheet';
import { inSlices, nextTask, type Work } from './slices';
import { applyTheme, themeAt } from './theme';
import { watchLayout } from './watch-layout';

/** While a page keeps changing, its marks are looked at no more often than this. */
const CHANGE_PAUSE_MS = 100;
const CONTROLS = 'a[href], button, input, select, textarea, label, summary, [role=button]';

/** The one element that is added to a page. It holds the badges and the card. */
export class Overlay {
  readonly popup: CardPopup;
  readonly announcer: Announcer;
  private readonly host = document.createElement('plumbline-marks');
  private readonly content = document.createElement('div');
  private readonly layout = new BadgeLayout(this.host, this.content);
  private readonly ownSheet: Sheet;
  /** Each tree that holds a mark, or holds a tree that does. */
  private readonly trees = new Map<
    Tree,
    { sheet: Sheet; rules: HighlightRules; watch: AbortController }
  >();
  private readonly lifetime = new AbortController();
  private frame = 0;
  private pause?: ReturnType<typeof setTimeout>;
  private hasChanged = false;
  private isArranging = false;
  private isStale = false;

  constructor(
    createCard: CreateCard,
    private readonly marks: ReadonlyMap<string, Mark>,
    private readonly themeElement: Element | undefined,
    private readonly verify: (signal: AbortSignal) => void,
  ) {
    const { signal } = this.lifetime;
    this.popup = new CardPopup(createCard, this.host, signal);
    this.announcer = new Announcer(signal);
    const root = this.host.attachShadow({ mode: 'closed' });
    this.ownSheet = new Sheet(root);
    this.content.append(this.popup.element, this.announcer.element);
    this.content.role = 'region';
    this.content.ariaLabel = 'Plumbline fact checks';
    root.append(this.content);
    this.attach();
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.onMove(), {
      signal,
    });
  }

  add(mark: Mark): void {
    this.popup.element.before(mark.badge);
    this.popup.attach(mark);
    this.watch(mark.trees);
  }

  /** Once for all that the running task changes. */
  arrangeSoon(): void {
    this.isStale = true;
    if (this.isArranging) return;
    this.isArranging = true;
    queueMicrotask(() => {
      this.isStale = false;
      void inSlices(this.arrange(), this.lifetime.signal).finally(() => {
        this.isArranging = false;
        if (this.isStale) this.onMove();
      });
    });
  }

  placeNow(mark: Mark): void {
    this.layout.placeNow(mark);
  }

  remove(): void {
    this.lifetime.abort();
    cancelAnimationFrame(this.frame);
    clearTimeout(this.pause);
    this.host.remove();
    this.keepTrees(new Set());
  }

  private attach(): void {
    // Outside the body, which the page's framework may own.
    if (!this.host.isConnected) document.documentElement.append(this.host);
    this.ownSheet.write(badgeStyles + overlayStyles);
  }

  private *arrange(): Work {
    this.attach();
    const marks = [...this.marks.values()];
    const themed = this.themeElement ?? (marks[0] && parentOf(marks[0].covers.startContainer));
    const theme = themed ? themeAt(themed) : {};
    applyTheme(theme, this.content);
    this.keepTrees(new Set(marks.flatMap(({ trees }) => trees)));
    for (const { trees, scope, look } of marks) this.trees.get(trees[0]!)?.rules.add(scope, look);
    for (const { sheet, rules } of this.trees.values()) sheet.write(rules.toText(theme));
    yield;
    yield* this.layout.arrange(marks);
    this.popup.position();
  }

  private keepTrees(wanted: Set<Tree>): void {
    for (const [tree, { sheet, watch }] of this.trees) {
      if (wanted.has(tree)) continue;
      sheet.remove();
      watch.abort();
      this.trees.delete(tree);
    }
    this.watch(wanted);
  }

  private watch(trees: Iterable<Tree>): void {
    for (const tree of trees) {
      if (this.trees.has(tree)) continue;
      const watch = new AbortController();
      const { signal } = watch;
      this.trees.set(tree, { sheet: new Sheet(tree), rules: new HighlightRules(), watch });
      watchLayout(tree, { onMove: () => this.onMove(), onChange: () => this.onChange() }, signal);
      if (!('fonts' in tree)) continue;
      tree.addEventListener('click', (event) => this.openAt(event, tree), { signal });
      if (tree !== document) this.popup.closeOnPressIn(tree, signal);
    }
  }

  private onMove(): void {
    if (this.lifetime.signal.aborted) return;
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      // Not in the task that draws the frame, which may be long already.
      void nextTask().then(() => this.arrangeSoon());
    });
  }

  /** The first change is seen to at once, before the page is drawn again. */
  private onChange(): void {
    this.hasChanged = this.pause !== undefined;
    if (this.hasChanged || this.lifetime.signal.aborted) return;
    this.pause = setTimeout(() => {
      this.pause = undefined;
      if (this.hasChanged) this.onChange();
    }, CHANGE_PAUSE_MS);
    this.verify(this.lifetime.signal);
    this.onMove();
  }

  /** Highlights get no events, so a click on marked words is known by its place. */
  private openAt(event: MouseEvent, page: Document): void {
    const path = event.composedPath() as Node[];
    const isPages = path.some(
      (node) => node === this.host || (isElement(node) && node.matches(CONTROLS)),
    );
    if (isPages || event.defaultPrevented || page.getSelection()?.type === 'Range') return;
    const { clientX: x, clientY: y } = event;
    const mark = [...this.marks.values()].findLast(
      ({ covers }) =>
        covers.startContainer.ownerDocument === page &&
        covers.intersectsNode(path[0]!) &&
        [...covers.getClientRects()].some(
          ({ left, right, top, bottom }) =>
            x >= left && x <= right && y >= top - 3 && y <= bottom + 3,
        ),
    );
    if (!mark) return;
    this.placeNow(mark);
    this.popup.openPinned(mark);
  }
}
