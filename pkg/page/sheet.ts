import { documentOf, type Tree } from './dom';

/** Rules in one tree. A constructed sheet is not subject to the page's content security policy. */
export class Sheet {
  private readonly sheet: CSSStyleSheet;
  /** A Firefox content script may be refused `adoptedStyleSheets`. Its elements are exempt from the policy. */
  private element?: HTMLStyleElement;
  private rules = '';

  constructor(private readonly tree: Tree) {
    // A sheet belongs to the window that made it.
    this.sheet = new (documentOf(tree).defaultView ?? window).CSSStyleSheet();
  }

  /** Also puts it back, if the page has replaced its list of sheets. */
  write(rules: string): void {
    const { tree, sheet } = this;
    const isNew = rules !== this.rules;
    this.rules = rules;
    if (!this.element) {
      try {
        if (isNew) sheet.replaceSync(rules);
        if (!tree.adoptedStyleSheets.includes(sheet)) tree.adoptedStyleSheets.push(sheet);
        return;
      } catch {
        this.element = documentOf(tree).createElement('style');
      }
    }
    if (isNew || !this.element.firstChild) this.element.textContent = rules;
    if (!this.element.isConnected)
      ((tree as Document).documentElement ?? tree).append(this.element);
  }

  remove(): void {
    if (this.element) return this.element.remove();
    const index = this.tree.adoptedStyleSheets.indexOf(this.sheet);
    if (index >= 0) this.tree.adoptedStyleSheets.splice(index, 1);
  }
}
