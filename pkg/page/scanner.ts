// Reads a page's article, follows it as it changes, and marks the claims that its host finds in it.
import type { Link } from '../core-types';
import { ArticleFinder, wholeArticle } from './article';
import { CONTEXT_LENGTH, targetsOf, titleAndDate } from './context';
import { documentOf, treesAround } from './dom';
import { Ledger } from './ledger';
import type { Marker } from './marker';
import { type Piece, piecesOf } from './pieces';
import { Repeats } from './repeats';
import { ScanMarks } from './scan-marks';
import { inSlices, type Work } from './slices';
import type { MarkedClaim } from './states';
import { survey } from './survey';
import { findView, type View } from './view';
import { TextWatcher } from './watch-text';

export interface ArticlePart {
  /** Counts up from 0. No number is used twice, so a late result cannot land on another article. */
  part: number;
  text: string;
  before: string;
  title: string;
  date?: string;
  links: Link[];
}

export interface ScanHost {
  /** Text that has not been reported before. */
  onPart(part: ArticlePart): void;
  /** What is on screen, after scrolling settles. */
  onView(view: View): void;
  /** The words of these claims have changed or left the page. */
  onGone(claimIds: string[]): void;
  /** The article was swapped for another. All pending work is void, and parts start again. */
  onNewArticle(): void;
  /** A reading has ended. With no `characters` there is no article yet; `isCut` tells of a limit. */
  onRead?(progress: { characters: number; isCut: boolean }): void;
}

const LONGEST_PART = 50_000;
const LONGEST_ARTICLE = 500_000;
const SCROLL_SETTLE_MS = 150;
/** After a reading, it rests this many times as long, so a busy page keeps its thread. */
const REST = 5;
const LONGEST_REST_MS = 2000;

export class Scanner {
  private readonly lifetime = new AbortController();
  private readonly watcher: TextWatcher;
  private readonly marks: ScanMarks;
  private readonly findRoot?: () => Element | undefined;
  private root?: Element;
  private ledger = new Ledger();
  private repeats = new Repeats();
  private finder = new ArticleFinder();
  private nextPart = 0;
  /** As they were when text was last reported. */
  private identity = identityOfPage();
  private isBusy = false;
  private isStale = false;
  private lastView = '';
  private restTimer?: ReturnType<typeof setTimeout>;
  private viewTimer?: ReturnType<typeof setTimeout>;

  /** Starts reading. Without `root`, it finds the article. A page may replace its root, so that can be a way to find it. */
  constructor(
    marker: Marker,
    private readonly host: ScanHost,
    { root }: { root?: Element | (() => Element | undefined) } = {},
  ) {
    const { signal } = this.lifetime;
    this.findRoot = typeof root === 'function' ? root : root && (() => root);
    this.root = this.findRoot?.();
    this.watcher = new TextWatcher(
      () => this.read(),
      () => this.lookSoon(),
      signal,
    );
    this.marks = new ScanMarks(
      marker,
      ({ part, start, end }) => this.ledger.locate(part, start, end),
      { onLost: () => this.watcher.insist(), onGone: (ids) => host.onGone(ids) },
      signal,
    );
    this.watcher.follow({ trees: new Set(treesAround(this.root ?? document)), dormant: [] });
    addEventListener('resize', () => this.lookSoon(), { signal });
    // The host hears nothing before it has its scanner.
    queueMicrotask(() => this.read());
  }

  /** Marks these claims, or brings them up to date. Their spans are in that part's text. */
  show(part: number, claims: MarkedClaim[]): void {
    if (!this.lifetime.signal.aborted && this.ledger.has(part)) this.marks.show(part, claims);
  }

  /** Leaves the page as it was. */
  stop(): void {
    this.lifetime.abort();
    clearTimeout(this.restTimer);
    clearTimeout(this.viewTimer);
    this.marks.clear();
  }

  private read(): void {
    this.isStale = this.isBusy;
    if (this.isBusy) return;
    this.isBusy = true;
    const began = performance.now();
    const { signal } = this.lifetime;
    void inSlices(this.reading(), signal).finally(() => {
      if (signal.aborted) return;
      const rest = Math.min((performance.now() - began) * REST, LONGEST_REST_MS);
      this.restTimer = setTimeout(() => {
        this.isBusy = false;
        if (this.isStale) this.read();
      }, rest);
    });
  }

  private *reading(): Work {
    this.root = this.findRoot?.() ?? this.root;
    // Until the root is on the page there is nothing to read, and all else is no article.
    if (this.findRoot && !this.root?.isConnected) return;
    const page = yield* survey(this.root ?? document.documentElement);
    for (const tree of treesAround(this.root ?? document)) page.trees.add(tree);
    this.watcher.follow(page);
    const blocks = yield* this.root ? wholeArticle(page) : this.finder.find(page);
    const pieces = yield* piecesOf(blocks);
    const isRestless = ({ words }: Piece): boolean =>
      this.ledger.length > 0 && words.some(({ node }) => this.watcher.isRestless(node));
    const { fresh, gone, kept } = yield* this.ledger.compare(pieces);
    if (this.isAnotherArticle(kept)) {
      this.startAgain();
      yield;
      return yield* this.reading();
    }
    yield* this.marks.mend();
    const lengthBefore = this.ledger.length;
    yield* this.repeats.sift(fresh, gone, isRestless);
    const isWhole = yield* this.report(pieces, fresh);
    this.watcher.learn(this.ledger.length > lengthBefore);
    this.host.onRead?.({ characters: this.ledger.length, isCut: page.isCut || !isWhole });
    yield* this.look();
  }

  /** An endless page changes its address too, but keeps its text. */
  private isAnotherArticle(kept: number): boolean {
    const { address, title } = identityOfPage();
    if (address !== this.identity.address) return kept < 0.5;
    return title !== this.identity.title && kept < 0.1;
  }

  private startAgain(): void {
    this.marks.clear();
    this.ledger = new Ledger();
    this.repeats = new Repeats();
    this.finder = new ArticleFinder();
    this.host.onNewArticle();
  }

  /** Each run of fresh pieces is a part. False if the limit left some out. */
  private *report(pieces: Piece[], fresh: Set<Piece>): Work<boolean> {
    let about: ReturnType<typeof titleAndDate> | undefined;
    for (let from = 0, to: number; from < pieces.length; from = Math.max(to, from + 1)) {
      const links = new Map<Piece, Link[]>();
      let length = 0;
      for (to = from; fresh.has(pieces[to]!) && length < LONGEST_PART; to++) {
        length += pieces[to]!.text.length;
        links.set(pieces[to]!, linksOf(pieces[to]!));
        yield;
      }
      const run = pieces.slice(from, to);
      if (!run.some(({ text }) => /\p{L}/u.test(text))) continue;
      if (this.ledger.length >= LONGEST_ARTICLE) return false;
      about ??= titleAndDate(documentOf(run[0]!.element));
      yield;
      const part = this.nextPart++;
      const { text, entries } = this.ledger.add(part, run);
      this.identity = identityOfPage();
      this.host.onPart({
        part,
        text,
        before: textBefore(pieces, from),
        ...about,
        links: entries.flatMap(({ piece, start }) =>
          links.get(piece)!.map((link) => ({ ...link, start: link.start + start })),
        ),
      });
      yield;
    }
    return true;
  }

  private lookSoon(): void {
    clearTimeout(this.viewTimer);
    const look = (): void => void inSlices(this.look(), this.lifetime.signal);
    this.viewTimer = setTimeout(look, SCROLL_SETTLE_MS);
  }

  private *look(): Work {
    const view = yield* findView(this.ledger.entries);
    const key = JSON.stringify(view);
    if (!view || key === this.lastView || !this.ledger.has(view.part)) return;
    this.lastView = key;
    this.host.onView(view);
  }
}

function identityOfPage(): { address: string; title: string } {
  // A hash that looks like a path is a router's.
  return { address: location.href.replace(/#(?![!/]).*/, ''), title: document.title };
}

function linksOf({ anchors }: Piece): Link[] {
  return anchors.flatMap(({ anchor, start }) => targetsOf(anchor).map((url) => ({ url, start })));
}

/** With the white space that parts it from the piece at `index`. */
function textBefore(pieces: Piece[], index: number): string {
  let text = '';
  for (; index > 0 && text.length < CONTEXT_LENGTH; index--)
    text = pieces[index - 1]!.text + pieces[index]!.gap + text;
  // The cut may have gone through a surrogate pair.
  return text.slice(-CONTEXT_LENGTH).replace(/\p{Surrogate}/gu, '');
}
