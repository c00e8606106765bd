// Keeps each badge at its claim. A badge whose words have not moved is not placed again.
import { inOurViewport, isOnScreen } from './dom';
import type { Mark } from './mark';
import { isInSight, type Place, placeBadge, type Sizes, Taken } from './placement';
import type { Work } from './slices';

/** Badges are moved in batches, since after any change the browser goes over all highlights again. */
const BATCH = 50;

export class BadgeLayout {
  /** What each place was worked out from. Both are measured from the overlay, and so outlast scrolling. */
  private readonly places = new WeakMap<Mark, { basis: string; place?: Place }>();
  private readonly sizes = new Map<string, Sizes>();
  private taken = new Taken();

  constructor(
    private readonly host: HTMLElement,
    private readonly content: HTMLElement,
  ) {}

  *arrange(marks: Mark[]): Work {
    const onScreen: Mark[] = [];
    const offScreen: Mark[] = [];
    for (const mark of marks) {
      const { covers, needsBadge } = mark;
      if (!needsBadge) move(mark);
      else if (isOnScreen(covers.getBoundingClientRect(), covers.endContainer)) onScreen.push(mark);
      else offScreen.push(mark);
      yield;
    }
    this.taken = new Taken();
    // A quiet mark's badge is seldom seen, so it takes what room is left.
    onScreen.sort((a, b) => Number(a.isQuiet) - Number(b.isQuiet));
    for (const group of [onScreen, offScreen]) {
      for (let from = 0; from < group.length; from += BATCH) {
        const moves = [];
        for (const mark of group.slice(from, from + BATCH)) {
          if (mark.badge.isConnected)
            moves.push({ mark, place: this.find(mark, group === onScreen) });
          yield;
        }
        for (const { mark, place } of moves) move(mark, place);
      }
    }
  }

  placeNow(mark: Mark): void {
    if (mark.badge.hidden) move(mark, this.find(mark, true));
  }

  private find(mark: Mark, isSeen: boolean): Place | undefined {
    const { covers, badge } = mark;
    if (!isInSight(covers, isSeen, this.host)) return undefined;
    const origin = this.host.getBoundingClientRect();
    const words = covers.getBoundingClientRect();
    const { x, y, width, height } = inOurViewport(words, covers.endContainer);
    const shift = { x: x - words.x - origin.x, y: y - words.y - origin.y };
    // What stands beside a claim can be probed only on screen. A very tall one keeps its badge in view.
    const view = height > innerHeight ? origin.y : 0;
    const measures = [x - origin.x, y - origin.y, width, height, innerWidth, view].map(Math.round);
    const isWhole = isSeen && y >= 0 && y + height <= innerHeight;
    const basis = `${measures.join()} ${badge.textContent}`;
    let known = this.places.get(mark);
    const isKept =
      known?.basis === basis &&
      known.place &&
      (known.place.isProbed || !isWhole) &&
      !this.taken.holds(known.place.box);
    if (!known || !isKept) {
      const isTaken = (box: DOMRect): boolean => this.taken.holds(shifted(box, shift));
      const place = placeBadge(covers, this.sizesOf(mark), isTaken, isSeen, this.host);
      known = {
        basis,
        place: place && { ...place, box: shifted(place.box, shift), isProbed: isWhole },
      };
      this.places.set(mark, known);
    }
    if (known.place && !mark.isQuiet) this.taken.add(known.place.box);
    return known.place;
  }

  /** Measured once for each wording. */
  private sizesOf({ badge }: Mark): Sizes {
    const key = `${badge.textContent} ${this.content.style.cssText}`;
    let sizes = this.sizes.get(key);
    if (!sizes) {
      const ruler = badge.cloneNode(true) as HTMLElement;
      ruler.hidden = false;
      ruler.dataset.form = 'full';
      this.content.append(ruler);
      const { width: full, height } = ruler.getBoundingClientRect();
      ruler.dataset.form = 'short';
      sizes = { full, short: ruler.getBoundingClientRect().width, height };
      ruler.remove();
      this.sizes.set(key, sizes);
    }
    return sizes;
  }
}

/** By a transform, which is no layout shift. */
function move({ badge }: Mark, place?: Place): void {
  if (badge.hidden !== !place) badge.hidden = !place;
  if (!place) return;
  if (badge.dataset.form !== place.form) badge.dataset.form = place.form;
  badge.style.translate = `${Math.round(place.box.x)}px ${Math.round(place.box.y)}px`;
}

function shifted({ x, y, width, height }: DOMRect, by: { x: number; y: number }): DOMRect {
  return new DOMRect(x + by.x, y + by.y, width, height);
}
