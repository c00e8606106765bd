// What both custom elements ask of the page that they stand in.
import { fail } from '../failure';

/**
 * A way to find what the `root` attribute names, if there is such an attribute. A page may draw its
 * article late, or draw it again.
 */
export function rootOf(element: Element): (() => Element | undefined) | undefined {
  const selector = element.getAttribute('root');
  if (selector === null) return undefined;
  const find = (): Element | undefined => document.querySelector(selector) ?? undefined;
  try {
    find();
  } catch {
    throw noRoot(element);
  }
  return find;
}

export function noRoot(element: Element): Error {
  return fail(
    'settings',
    `Nothing on this page matches root="${element.getAttribute('root')}".`,
    'Give a CSS selector for the element that holds the article.',
  );
}

export function requireHighlights(): void {
  if ('highlights' in CSS) return;
  throw fail('settings', 'This browser cannot mark text on a page.', 'Update the browser.');
}

/** False if a listener called `preventDefault`. */
export function tell(element: Element, what: string, detail: unknown): boolean {
  const options = { detail, bubbles: true, composed: true, cancelable: true };
  return element.dispatchEvent(new CustomEvent(`plumbline-${what}`, options));
}

export async function fetchFile(url: string, signal: AbortSignal): Promise<Response> {
  // Revalidated, so that a verdict or a document that was withdrawn is not shown from a cache.
  const response = await fetch(url, { signal, cache: 'no-cache' }).catch(() => undefined);
  if (response?.ok) return response;
  throw fail(
    'network',
    `${url} could not be loaded${response ? ` (status ${response.status})` : ''}.`,
    'Check the address, and that the page may fetch it.',
  );
}

/** There is no registry on a server, and a second copy of the script must not throw. */
export function define(name: string, makeClass: () => CustomElementConstructor): void {
  if (typeof customElements !== 'undefined' && !customElements.get(name))
    customElements.define(name, makeClass());
}
