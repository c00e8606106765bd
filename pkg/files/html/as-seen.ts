import { shownIn } from '../symbol-fonts';
import { box } from '../tick-boxes';
import { cascade } from './cascade';
import { type Look, lookOf, PLAIN, unseenIn } from './look';

const NO_TEXT = /^(?:script|style|title|noscript|template|svg)$/;
const STRUCK = /^(?:del|s|strike)$/;
const HIDDEN = '[hidden], .sr-only, .visually-hidden, dialog:not([open])';

/** Changes a page so that its text is what a browser shows, and its boxes are signs. */
export function reduceToSeen(page: Document): void {
  const styles = cascade(page);
  const [sure, likely]: [Node[], Node[]] = [[], []];
  let seenLength = 0;
  const visit = (element: Element, outer: Look): void => {
    if (NO_TEXT.test(element.localName)) return;
    let look = lookOf(styles.get(element), outer);
    if (STRUCK.test(element.localName)) look = { ...look, isStruck: true };
    if (element.matches(HIDDEN) || isSilentCopy(element)) look = { ...look, gone: 'surely' };
    // A page that hides itself whole does so only until it has loaded.
    if (element === page.body) look = { ...look, gone: undefined, invisible: undefined };
    if (look.gone === 'surely') return void sure.push(element);
    // Readability would drop what is kept from screen readers only.
    element.removeAttribute('aria-hidden');
    const unseen = unseenIn(look);
    for (const child of element.childNodes) {
      if (child.nodeType === child.ELEMENT_NODE) visit(child as Element, look);
      const text = child.nodeType === child.TEXT_NODE && child.textContent;
      if (!text || !text.trim()) continue;
      // The digits on either side of what is struck out are not one number.
      if (look.isStruck) child.textContent = STRUCK_OUT;
      else if (unseen) (unseen === 'surely' ? sure : likely).push(child);
      else seenLength += text.trim().length;
      if (!look.isStruck && look.font) child.textContent = shownIn(look.font, text);
    }
  };
  writeBoxes(page);
  visit(page.body, lookOf(styles.get(page.documentElement), PLAIN));
  // Where most of a page would go, what was not run or loaded must be what shows it.
  const likelyLength = likely.reduce(
    (sum, node) => sum + (node.textContent ?? '').trim().length,
    0,
  );
  const isShownLater =
    likelyLength > 2 * seenLength &&
    page.querySelector('script:not([type*="json"]), link[rel~="stylesheet"]');
  for (const node of isShownLater ? sure : [...sure, ...likely]) node.parentNode?.removeChild(node);
}

/** Stands where words were struck out, until the blocks are made. */
export const STRUCK_OUT = '\ufdd0';

/** `aria-hidden` marks icons, closed menus and second copies. Paywalls put it on prose that is shown. */
function isSilentCopy(element: Element): boolean {
  if (element.getAttribute('aria-hidden') !== 'true') return false;
  const isProse = element.localName === 'p' || element.querySelector('p');
  const isOverlay = element.closest('[role$="dialog"], [role="tooltip"], [class*="modal"]');
  return (
    !isProse ||
    !!isOverlay ||
    !(
      element.localName === 'p' ||
      element.closest('article, main') ||
      element.querySelector('article, main')
    )
  );
}

function writeBoxes(page: Document): void {
  const labels = new Map(
    [...page.querySelectorAll('label[for]')].map((label) => [label.getAttribute('for'), label]),
  );
  for (const control of page.querySelectorAll('input, [role="checkbox"], [role="radio"]')) {
    const isInput = control.localName === 'input';
    if (isInput && !/^(?:checkbox|radio)$/i.test(control.getAttribute('type') ?? '')) continue;
    const isTicked =
      control.hasAttribute('checked') || control.getAttribute('aria-checked') === 'true';
    const label = isInput ? (control.closest('label') ?? labels.get(control.id)) : undefined;
    // One whose label has no words only opens a menu or a note.
    if (label && !label.textContent?.trim()) continue;
    const sign = page.createTextNode(` ${box(isTicked)} `);
    if (label || !isInput) (label ?? control).prepend(sign);
    else control.replaceWith(sign);
  }
}
