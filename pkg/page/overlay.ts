import badgeStyles from '../views/badge.css' with { type: 'text' };
import { CardPopup, type CreateCard } from './card-popup';
import highlightStyles from './highlights.css' with { type: 'text' };
import type { Mark } from './mark';
import overlayStyles from './overlay.css' with { type: 'text' };
import { placeBadge } from './placement';
import { watchLayout } from './watch-layout';

/** The one element that is added to a page. It holds the badges and the card. */
export class Overlay {
  readonly popup: CardPopup;
  private readonly host = document.createElement('plumbline-marks');
  private readonly announcer = document.createElement('div');
  private readonly highlightSheet = sheet(highlightStyles);
  private readonly lifetime = new AbortController();

  constructor(createCard: CreateCard, onPageChange: () => void) {
    this.popup = new CardPopup(createCard, this.host, this.lifetime.signal);
    this.announcer.className = 'announcer';
    this.announcer.role = 'status';
    const root = this.host.attachShadow({ mode: 'closed' });
    // Constructed sheets are not subject to the page's content security policy.
    root.adoptedStyleSheets = [sheet(badgeStyles), sheet(overlayStyles)];
    root.append(this.popup.element, this.announcer);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, this.highlightSheet];
    watchLayout(onPageChange, this.lifetime.signal);
  }

  add(mark: Mark): void {
    this.popup.element.before(mark.badge);
    this.popup.attach(mark);
  }

  announce({ badge }: Mark): void {
    this.announcer.textContent = badge.ariaLabel;
  }

  arrange(marks: Iterable<Mark>): void {
    // Outside the body, which the page's framework may own.
    if (!this.host.isConnected) document.documentElement.append(this.host);
    const origin = this.host.getBoundingClientRect();
    const taken: DOMRect[] = [];
    for (const { badge, covers } of marks) {
      badge.hidden = false;
      badge.classList.remove('compact');
      const place = placeBadge(covers, badge.getBoundingClientRect(), taken, this.host);
      badge.hidden = !place;
      if (!place) continue;
      taken.push(place.box);
      badge.classList.toggle('compact', place.compact);
      badge.style.left = `${Math.round(place.box.left - origin.left)}px`;
      badge.style.top = `${Math.round(place.box.top - origin.top)}px`;
    }
    this.popup.position();
  }

  remove(): void {
    this.lifetime.abort();
    this.host.remove();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter(
      (other) => other !== this.highlightSheet,
    );
  }
}

function sheet(rules: string): CSSStyleSheet {
  const styles = new CSSStyleSheet();
  styles.replaceSync(rules);
  return styles;
}
