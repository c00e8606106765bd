import type { CreateCard } from './card-popup';
import { Mark } from './mark';
import { Overlay } from './overlay';
import { rangeOf, type Reading } from './read-range';
import type { MarkedClaim } from './states';

/** Marks claims on a page. With no mark left, it leaves nothing behind and watches nothing. */
export class Marker {
  private readonly marks = new Map<string, { mark: Mark; span: string }>();
  /** Claims whose words have changed. A late result must not bring them back. */
  private readonly gone = new Set<string>();
  private readonly listeners = new Set<(claimId: string) => void>();
  private overlay?: Overlay;

  constructor(private readonly createCard: CreateCard) {}

  /** Adds these claims of a reading, or brings them up to date. */
  show(reading: Reading, claims: MarkedClaim[]): void {
    for (const claim of claims) if (!this.gone.has(claim.id)) this.showOne(reading, claim);
    this.refresh();
  }

  focus(claimId: string): void {
    const shown = this.marks.get(claimId);
    if (shown) this.overlay?.popup.focusQuietly(shown.mark);
  }

  /** Takes away the marks that share words with a range, or all of them. */
  clear(within?: Range): void {
    for (const { mark } of this.marks.values()) {
      if (!within || intersect(mark.covers, within)) this.drop(mark.id);
    }
    this.refresh();
  }

  /** Scrolls to a claim and draws the eye to it. */
  reveal(claimId: string): void {
    const mark = this.marks.get(claimId)?.mark;
    mark?.covers.startContainer.parentElement?.scrollIntoView({ block: 'center' });
  }

  /** Takes marks away, and lets their ids be used again. */
  forget(claimIds: Iterable<string>): void {
    for (const id of claimIds) {
      this.drop(id);
      this.gone.delete(id);
    }
    this.refresh();
  }

  /** Calls back with each claim whose words have changed or left the page. */
  onLost(listener: (claimId: string) => void, signal: AbortSignal): void {
    this.listeners.add(listener);
    signal.addEventListener('abort', () => this.listeners.delete(listener));
  }

  private lose(id: string): void {
    this.drop(id);
    for (const listener of this.listeners) listener(id);
  }

  private showOne(reading: Reading, { id, start, end, state }: MarkedClaim): void {
    const span = `${start}-${end}`;
    const shown = this.marks.get(id);
    const range = shown?.span === span ? shown.mark.covers : rangeOf(reading, start, end);
    if (!range) return this.lose(id);
    this.overlay ??= new Overlay(this.createCard, () => this.refresh());
    const mark = shown?.mark ?? new Mark(id);
    const isNews = !shown || mark.state !== state;
    mark.show(range, state);
    this.marks.set(id, { mark, span });
    if (!shown) this.overlay.add(mark);
    if (isNews) this.overlay.announce(mark);
  }

  private drop(id: string): void {
    this.gone.add(id);
    const mark = this.marks.get(id)?.mark;
    if (!mark) return;
    this.overlay?.popup.detach(mark);
    mark.remove();
    this.marks.delete(id);
  }

  private refresh(): void {
    for (const { mark } of this.marks.values()) if (!mark.isIntact) this.lose(mark.id);
    if (this.marks.size > 0) {
      return this.overlay?.arrange(Array.from(this.marks.values(), ({ mark }) => mark));
    }
    this.overlay?.remove();
    this.overlay = undefined;
  }
}

function intersect(a: Range, b: Range): boolean {
  return (
    a.compareBoundaryPoints(Range.START_TO_END, b) > 0 &&
    a.compareBoundaryPoints(Range.END_TO_START, b) < 0
  );
}
