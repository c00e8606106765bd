// When a card opens and closes, and where it stands. What is in it is the host's business.
import { computePosition, flip, offset, shift, size, type VirtualElement } from '@floating-ui/dom';
import { inOurViewport } from './dom';
import type { Mark } from './mark';

export interface Card {
  element: HTMLElement;
  show(claimId: string): void;
  focus(): void;
}

/** What a card must report itself, since events do not leave a frame. */
export type CardSignal = 'enter' | 'leave' | 'press' | 'escape' | 'resize';

export type CreateCard = (signal: (signal: CardSignal) => void) => Card;

// Long enough for the pointer to cross from the badge to the card.
const TRAVEL_MS = 450;
const DWELL_MS = 150;
const PADDING = 8;
// A card further than this from its badge is hard to reach.
const LONGEST_WAY = 80;

export class CardPopup {
  readonly element = document.createElement('div');
  private readonly card: Card;
  private current?: Mark;
  /** The badge or the card was clicked, so the pointer may wander. */
  private isPinned = false;
  private isReturningFocus = false;
  private closeTimer?: ReturnType<typeof setTimeout>;

  constructor(createCard: CreateCard, overlay: Element, signal: AbortSignal) {
    this.card = createCard((signal) => {
      if (signal === 'enter') clearTimeout(this.closeTimer);
      else if (signal === 'leave') this.closeSoon();
      else if (signal === 'press') this.pin();
      else if (signal === 'escape') this.escape(true);
      else this.position();
    });
    this.element.className = 'card';
    this.element.hidden = true;
    this.element.append(this.card.element);
    const options = { capture: true, signal };
    addEventListener('keydown', ({ key }) => key === 'Escape' && this.escape(false), options);
    addEventListener('pointerdown', ({ target }) => target !== overlay && this.close(), options);
    addEventListener('focusin', ({ target }) => target !== overlay && this.close(), options);
  }

  attach(mark: Mark): void {
    const { badge } = mark;
    let dwell: ReturnType<typeof setTimeout> | undefined;
    badge.addEventListener('pointerenter', () => {
      if (this.isPinned) return;
      // On its way into an open card, the pointer may cross another badge.
      if (this.current && this.current !== mark)
        dwell = setTimeout(() => this.open(mark), DWELL_MS);
      else this.open(mark);
    });
    badge.addEventListener('pointerleave', () => {
      clearTimeout(dwell);
      this.closeSoon();
    });
    badge.addEventListener('focus', () => this.isReturningFocus || this.open(mark));
    badge.addEventListener('click', () => this.openPinned(mark));
  }

  openPinned(mark: Mark): void {
    this.open(mark);
    this.pin();
    this.card.focus();
  }

  /** What happens in a frame does not reach our window. */
  closeOnPressIn(frame: Document, signal: AbortSignal): void {
    frame.addEventListener('pointerdown', () => this.close(), { capture: true, signal });
  }

  detach(mark: Mark): void {
    if (mark === this.current) this.close();
  }

  /** Moves the focus to a badge without opening its card. */
  focusQuietly({ badge }: Mark): void {
    this.isReturningFocus = true;
    badge.focus({ preventScroll: true });
    this.isReturningFocus = false;
  }

  position(): void {
    if (!this.current) return;
    if (this.current.badge.hidden) return this.close();
    const { style } = this.element;
    void computePosition(anchorOf(this.current), this.element, {
      placement: 'bottom-end',
      middleware: [
        offset(PADDING),
        flip({ padding: PADDING, flipAlignment: false, crossAxis: false }),
        shift({ padding: PADDING }),
        size({
          padding: PADDING,
          apply: ({ availableHeight }) =>
            style.setProperty('--room', `${Math.max(availableHeight, 160)}px`),
        }),
      ],
    }).then(({ x, y }) => {
      style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
    });
  }

  private open(mark: Mark): void {
    clearTimeout(this.closeTimer);
    if (mark === this.current) return;
    this.close();
    this.current = mark;
    mark.setOpen(true);
    this.element.hidden = false;
    this.card.show(mark.id);
    this.position();
  }

  private pin(): void {
    clearTimeout(this.closeTimer);
    this.isPinned = this.current !== undefined;
  }

  private escape(fromCard: boolean): void {
    if (this.current && (fromCard || this.isPinned)) this.focusQuietly(this.current);
    this.close();
  }

  private closeSoon(): void {
    clearTimeout(this.closeTimer);
    if (!this.isPinned) this.closeTimer = setTimeout(() => this.close(), TRAVEL_MS);
  }

  private close(): void {
    clearTimeout(this.closeTimer);
    this.current?.setOpen(false);
    this.current = undefined;
    this.isPinned = false;
    this.element.hidden = true;
    this.element.style.removeProperty('--room');
  }
}

/** The badge, stretched to the claim's height so that the card leaves the claim in sight. */
function anchorOf({ badge, covers }: Mark): VirtualElement {
  const box = badge.getBoundingClientRect();
  const words = inOurViewport(covers.getBoundingClientRect(), covers.endContainer);
  const top = Math.max(Math.min(box.top, words.top), box.top - LONGEST_WAY);
  const bottom = Math.min(Math.max(box.bottom, words.bottom), box.bottom + LONGEST_WAY);
  return {
    contextElement: badge,
    getBoundingClientRect: () => new DOMRect(box.left, top, box.width, bottom - top),
  };
}
