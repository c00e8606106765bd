import { type ComponentChild, render } from 'preact';
import type { CreateCard } from '../page/card-popup';
import badgeTheme from './badge-theme.css' with { type: 'text' };
import { sheet, styledShadow } from './shadow';

/** The card that opens from a badge, drawn in the page, which has nothing to hide from itself. */
export class InlineCard {
  private root?: ShadowRoot;
  private claimId?: string;

  constructor(
    /** The card takes its colour scheme from here. */
    private readonly owner: Element,
    private readonly styles: string,
    private readonly view: (claimId: string) => ComponentChild,
  ) {}

  readonly create: CreateCard = (signal) => {
    const element = document.createElement('div');
    Object.assign(element, { role: 'dialog', ariaLabel: 'Fact check', tabIndex: 0 });
    this.root = styledShadow(element, this.styles + badgeTheme);
    element.addEventListener('pointerenter', () => signal('enter'));
    element.addEventListener('pointerleave', () => signal('leave'));
    element.addEventListener('pointerdown', () => signal('press'));
    element.addEventListener('keydown', ({ key }) => key === 'Escape' && signal('escape'));
    new ResizeObserver(() => requestAnimationFrame(() => signal('resize'))).observe(element);
    // By then the card stands among the badges. Only a page that embeds them may recolour them.
    queueMicrotask(() => {
      const overlay = element.getRootNode();
      if (overlay instanceof ShadowRoot) overlay.adoptedStyleSheets.push(sheet(badgeTheme));
    });
    return {
      element,
      show: (claimId) => {
        this.claimId = claimId;
        element.style.colorScheme = getComputedStyle(this.owner).colorScheme;
        this.redraw();
        element.scrollTop = 0;
      },
      focus: () => element.focus({ preventScroll: true }),
    };
  };

  redraw(): void {
    if (this.root && this.claimId !== undefined) render(this.view(this.claimId), this.root);
  }
}
