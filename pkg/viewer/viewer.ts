// Defines <plumbline-verdicts>, which shows a published file to readers. No wasm, and no model.
import type { Failure } from '../core-types';
import { fail, toFailure } from '../failure';
import { define, fetchFile, requireHighlights, tell } from './host';
import { verdictsIn } from './publication';
import { show } from './show';

declare global {
  interface GlobalEventHandlersEventMap {
    /** `missing` has the words of each verdict for which the page has no place. */
    'plumbline-shown': CustomEvent<{ shown: number; missing: string[] }>;
    'plumbline-error': CustomEvent<Failure>;
  }
}

async function load(element: Element, signal: AbortSignal): Promise<void> {
  // Attributes that are set together make one request.
  await Promise.resolve();
  try {
    signal.throwIfAborted();
    requireHighlights();
    const src = element.getAttribute('src');
    if (!src) throw fail('settings', 'No file of verdicts is named.', 'Set the "src" attribute.');
    const json = await (await fetchFile(src, signal)).text();
    signal.throwIfAborted();
    show(element, verdictsIn(json), signal);
  } catch (error) {
    if (signal.aborted) return;
    // A reader can do nothing about it, and keeps the article as it was.
    const failure = toFailure(error);
    if (tell(element, 'error', failure)) console.error(failure.message, failure.next_step);
  }
}

define(
  'plumbline-verdicts',
  () =>
    class extends HTMLElement {
      static observedAttributes = ['src', 'root'];
      private showing?: AbortController;

      connectedCallback(): void {
        this.showing?.abort();
        this.showing = new AbortController();
        void load(this, this.showing.signal);
      }

      disconnectedCallback(): void {
        this.showing?.abort();
      }

      attributeChangedCallback(): void {
        if (this.isConnected) this.connectedCallback();
      }
    },
);
