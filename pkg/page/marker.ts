import type { CreateCard } from './card-popup';
import { Mark } from './mark';
import { Overlay } from './overlay';
import { rangeOf, type PageText } from './read-range';
import { scrollToRange } from './scroll';
import { inSlices, type Work } from './slices';
import type { MarkedClaim } from './states';

export interface MarkerOptions {
  /** Where the `--plumbline-*` variables are read. By default, at the first marked words. */
  theme?: Element;
}

/** Marks claims on a page. With no mark left, it leaves nothing behind and watches nothing. */
export class Marker {
  private readonly marks = new Map<string, Mark>();
  private readonly spans = new WeakMap<Mark, string>();
  /** Claims whose words have changed. A late result must not bring them back. */
  private readonly gone = new Set<string>();
  /** The words of claims whose marks have made way for another, and which a list may still name. */
  private readonly displaced = new Map<string, Range>();
  private readonly listeners = new Set<(claimId: string) => void>();
  private overlay?: Overlay;
  private revealed?: Mark;

  constructor(
    private readonly createCard: CreateCard,
    private readonly options: MarkerOptions = {},
  ) {}

  /** Adds these claims of a reading, or brings them up to date. */
  show(reading: PageText, claims: MarkedClaim[]): void {
    for (const claim of claims) if (!this.gone.has(claim.id)) this.showOne(reading, claim);
    this.overlay?.arrangeSoon();
  }

  focus(claimId: string): void {
    const mark = this.marks.get(claimId);
    if (!mark) return;
    this.overlay?.placeNow(mark);
    this.overlay?.popup.focusQuietly(mark);
  }

  /** Scrolls to a claim and draws the eye to it. */
  reveal(claimId: string): void {
    this.revealed?.setRevealed(false);
    const own = this.marks.get(claimId);
    const words = own?.covers ?? this.displaced.get(claimId);
    if (!words) return;
    scrollToRange(words);
    this.revealed = own ?? [...this.marks.values()].find(({ covers }) => intersect(covers, words));
    this.revealed?.setRevealed(true);
  }

  /** Takes away the marks that share words with a range, or all of them. */
  clear(within?: Range): void {
    if (!within) this.displaced.clear();
    for (const { id, covers } of this.marks.values()) {
      if (within && !intersect(covers, within)) continue;
      if (within) this.displaced.set(id, covers);
      this.drop(id);
    }
  }

  /** Takes marks away, and lets their ids be used again. */
  forget(claimIds: Iterable<string>): void {
    for (const id of claimIds) {
      this.drop(id);
      this.gone.delete(id);
      this.displaced.delete(id);
    }
  }

  /** Calls back with each claim whose words have changed or left the page. */
  onLost(listener: (claimId: string) => void, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener('abort', () => this.listeners.delete(listener));
  }

  private showOne(reading: PageText, claim: MarkedClaim): void {
    const { id, start, end, state } = claim;
    const span = `${start}-${end}`;
    const shown = this.marks.get(id);
    const isSameSpan = shown && this.spans.get(shown) === span;
    const range = isSameSpan ? shown.covers : rangeOf(reading, start, end);
    if (!range || (isSameSpan && !shown.isIntact)) return this.lose(id);
    this.overlay ??= new Overlay(this.createCard, this.marks, this.options.theme, (signal) => {
      void inSlices(this.verify(), signal);
    });
    const mark = shown ?? new Mark(id, range);
    const isNews = !shown || mark.state !== state;
    mark.show(range, claim);
    this.marks.set(id, mark);
    this.spans.set(mark, span);
    if (!shown) this.overlay.add(mark);
    if (isNews) this.overlay.announcer.tell(mark);
  }

  private *verify(): Work {
    for (const mark of this.marks.values()) {
      if (!mark.isIntact) this.lose(mark.id);
      yield;
    }
  }

  private lose(id: string): void {
    this.drop(id);
    for (const listener of this.listeners) listener(id);
  }

  private drop(id: string): void {
    this.gone.add(id);
    const mark = this.marks.get(id);
    if (!mark) return;
    this.overlay?.popup.detach(mark);
    mark.remove();
    this.marks.delete(id);
    if (this.marks.size > 0) return this.overlay?.arrangeSoon();
    this.overlay?.remove();
    this.overlay = undefined;
  }
}

function intersect(a: Range, b: Range): boolean {
  return (
    a.startContainer.getRootNode() === b.startContainer.getRootNode() &&
    a.compareBoundaryPoints(Range.START_TO_END, b) > 0 &&
    a.compareBoundaryPoints(Range.END_TO_START, b) < 0
  );
}
