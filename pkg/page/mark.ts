import { isOnPage, type Tree, treesAround } from './dom';
import { type Look, paint, scopeOf } from './highlights';
import { LOOKS, type MarkedClaim, type MarkState, shortSource } from './states';

const SVG = 'http://www.w3.org/2000/svg';
const REVEAL_MS = 2500;

/** One claim on the page: a highlight on its words, and a badge. */
export class Mark {
  readonly badge = document.createElement('button');
  private readonly icon = document.createElementNS(SVG, 'path');
  private readonly label = document.createElement('span');
  private readonly source = document.createElement('span');
  private readonly erasers = new Map<'words' | 'active' | 'revealed', () => void>();
  private words: string;
  private revealTimer?: ReturnType<typeof setTimeout>;
  private isOpen = false;
  state: MarkState = 'pending';
  isQuiet = false;
  /** Its own tree, and those around that. */
  trees: Tree[];
  /** What its highlight's rule must name. */
  scope: string;
  look: Look = 'pending';

  constructor(
    readonly id: string,
    public covers: Range,
  ) {
    this.words = covers.toString();
    this.trees = treesAround(covers.startContainer);
    this.scope = scopeOf(covers);
    const picture = document.createElementNS(SVG, 'svg');
    picture.setAttribute('viewBox', '0 0 12 12');
    picture.append(this.icon);
    this.source.className = 'badge-source';
    this.badge.append(picture, this.label, this.source);
    this.badge.className = 'badge';
    this.badge.hidden = true;
  }

  /** A verdict holds only for the very words that were checked. */
  get isIntact(): boolean {
    return isOnPage(this.covers.startContainer) && this.covers.toString() === this.words;
  }

  /** A quiet claim that is still waiting has nothing to tell the keyboard. */
  get needsBadge(): boolean {
    return !(this.isQuiet && this.state === 'pending') || this.isOpen;
  }

  show(range: Range, { state, source, sourcing, quiet = false }: MarkedClaim): void {
    if (range !== this.covers) {
      this.words = range.toString();
      this.trees = treesAround(range.startContainer);
      this.scope = scopeOf(range);
    }
    this.covers = range;
    this.state = state;
    this.isQuiet = quiet;
    // A failure keeps its look, so that it cannot pass for "nothing found".
    const faint = state === 'pending' ? 'waiting' : state === 'failed' ? state : 'quiet';
    this.look = quiet ? faint : state;
    this.draw('words', this.look);
    const { label, icon } = LOOKS[state];
    const { badge } = this;
    this.icon.setAttribute('d', icon);
    this.label.textContent = label;
    this.source.textContent = source ? `· ${shortSource(source)}` : '';
    badge.title = sourcing ?? '';
    badge.dataset.state = state;
    badge.classList.toggle('quiet', quiet);
    badge.ariaHasPopup = quiet ? null : 'dialog';
    const name = source ? `${label} · ${source}` : label;
    badge.ariaLabel = `${name}: ${this.words.replace(/\s+/g, ' ').slice(0, 160)}`;
    this.setOpen(this.isOpen);
  }

  /** While its card is open the words stand out, since the badge may be off in the margin. */
  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.badge.ariaExpanded = String(isOpen);
    this.draw('active', isOpen ? 'active' : undefined);
  }

  setRevealed(isRevealed: boolean): void {
    clearTimeout(this.revealTimer);
    this.badge.classList.toggle('revealed', isRevealed);
    this.draw('revealed', isRevealed ? 'revealed' : undefined);
    if (isRevealed) this.revealTimer = setTimeout(() => this.setRevealed(false), REVEAL_MS);
  }

  remove(): void {
    clearTimeout(this.revealTimer);
    for (const erase of this.erasers.values()) erase();
    this.badge.remove();
  }

  private draw(layer: 'words' | 'active' | 'revealed', look?: Look): void {
    this.erasers.get(layer)?.();
    if (look) this.erasers.set(layer, paint(this.covers, look));
    else this.erasers.delete(layer);
  }
}
