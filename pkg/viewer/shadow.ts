// Shadow roots that look like the rest of Plumbline, and that a page can theme.
import tokens from '../views/tokens.css' with { type: 'text' };
import base from './base.css' with { type: 'text' };

/** Each token `--name` gives way to the page's `--plumbline-name`. */
const THEMED_TOKENS = tokens
  .replace(':root', ':host')
  .replace(/--([\w-]+):\s*([^;}]+)/g, '--$1:var(--plumbline-$1,$2)');

/** Constructed sheets are not subject to the page's content security policy. */
export function sheet(rules: string): CSSStyleSheet {
  const styles = new CSSStyleSheet();
  styles.replaceSync(rules);
  return styles;
}

export function styledShadow(host: HTMLElement, rules: string): ShadowRoot {
  const root = host.attachShadow({ mode: 'open' });
  root.adoptedStyleSheets = [sheet(THEMED_TOKENS + base + rules)];
  return root;
}
