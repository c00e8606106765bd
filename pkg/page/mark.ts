import { LOOKS, type MarkState } from './states';

const SVG = 'http://www.w3.org/2000/svg';

/** One claim on the page: a highlight on its words, and a badge. */
export class Mark {
  readonly badge = document.createElement('button');
  private readonly icon = document.createElementNS(SVG, 'path');
  private readonly label = document.createElement('span');
  private range = new Range();
  private words = '';
  state: MarkState = 'pending';

  constructor(readonly id: string) {
    const picture = document.createElementNS(SVG, 'svg');
    picture.setAttribute('viewBox', '0 0 12 12');
    picture.append(this.icon);
    this.badge.append(picture, this.label);
    this.badge.className = 'badge';
    this.badge.ariaHasPopup = 'dialog';
    this.badge.ariaExpanded = 'false';
  }

  get covers(): Range {
    return this.range;
  }

  /** A verdict holds only for the very words that were checked. */
  get isIntact(): boolean {
    return this.range.toString() === this.words;
  }

  show(range: Range, state: MarkState): void {
    highlight(this.state).delete(this.range);
    highlight('active').delete(this.range);
    highlight(state).add(range);
    if (range !== this.range) this.words = range.toString();
    this.range = range;
    this.state = state;
    const { label, icon } = LOOKS[state];
    this.icon.setAttribute('d', icon);
    this.label.textContent = label;
    this.badge.dataset.state = state;
    this.badge.ariaLabel = `${label}: ${this.words.replace(/\s+/g, ' ').slice(0, 160)}`;
    this.setOpen(this.badge.ariaExpanded === 'true');
  }

  /** While its card is open the words stand out, since the badge may be off in the margin. */
  setOpen(isOpen: boolean): void {
    this.badge.ariaExpanded = String(isOpen);
    highlight('active')[isOpen ? 'add' : 'delete'](this.range);
  }

  remove(): void {
    this.setOpen(false);
    highlight(this.state).delete(this.range);
    this.badge.remove();
  }
}

function highlight(look: MarkState | 'active'): Highlight {
  const name = `plumbline-${look}`;
  const found = CSS.highlights.get(name) ?? new Highlight();
  CSS.highlights.set(name, found);
  return found;
}
