// Defines <plumbline-check>, which checks the article around it in the reader's browser.
import { h, render } from 'preact';
import type { PlumblineOptions } from '../api/types';
import type { ClaimResult, Failure, Published } from '../core-types';
import { define, tell } from '../viewer/host';
import { styledShadow } from '../viewer/shadow';
import { recipientsOf, type Setup, setupOf } from './attributes';
import { Bar } from './bar';
import styles from './embed.css' with { type: 'text' };
import { Visit } from './visit';

export interface PlumblineCheckElement extends HTMLElement {
  /** Options of the API, such as plug-ins. Each replaces its attribute, from the next start. */
  options?: PlumblineOptions;
  /** As if the button were pressed. The reader is still asked before a download. */
  start(): void;
  /** Takes the marks off the page, and ends the workers. */
  stop(): void;
}

declare global {
  interface HTMLElementTagNameMap {
    'plumbline-check': PlumblineCheckElement;
  }
  interface GlobalEventHandlersEventMap {
    'plumbline-result': CustomEvent<ClaimResult>;
    'plumbline-done': CustomEvent<{ claims: ClaimResult[] }>;
    'plumbline-error': CustomEvent<Failure>;
    /** `preventDefault()` keeps the file from being downloaded. */
    'plumbline-export': CustomEvent<Published>;
  }
}

const SETUP_ATTRIBUTES = [
  'root',
  'sources',
  'library',
  'models',
  'judge',
  'other-languages',
  'llm-url',
  'llm-model',
  'auto',
];

define(
  'plumbline-check',
  () =>
    class extends HTMLElement implements PlumblineCheckElement {
      static observedAttributes = [...SETUP_ATTRIBUTES, 'editor'];
      readonly #shadow = styledShadow(this, styles);
      #options?: PlumblineOptions;
      #visit?: Visit;

      constructor() {
        super();
        // A page may have set the property before this script ran.
        this.#options = Object.getOwnPropertyDescriptor(this, 'options')?.value as PlumblineOptions;
        delete (this as PlumblineCheckElement).options;
      }

      get options(): PlumblineOptions | undefined {
        return this.#options;
      }

      set options(options: PlumblineOptions | undefined) {
        this.#options = options;
        this.#draw();
      }

      start(): void {
        this.#visit?.end();
        if (!this.isConnected) return;
        this.#visit = new Visit(this, () => this.#draw());
        void this.#visit.begin(() => this.#setup());
        this.#draw();
      }

      stop(): void {
        this.#visit?.end();
        this.#visit = undefined;
        this.#draw();
      }

      connectedCallback(): void {
        this.stop();
        // Later, so that the page's own script can first set the options and listen.
        setTimeout(() => this.hasAttribute('auto') && !this.#visit && this.start());
      }

      disconnectedCallback(): void {
        this.stop();
      }

      attributeChangedCallback(name: string, was: string | null, is: string | null): void {
        if (was === is || !this.isConnected) return;
        if (SETUP_ATTRIBUTES.includes(name)) this.connectedCallback();
        else this.#draw();
      }

      #setup(): Setup {
        return setupOf(this, this.#options);
      }

      #recipients(): string[] {
        try {
          return recipientsOf(this.#setup());
        } catch {
          // Starting reports the fault, and sends nothing.
          return [];
        }
      }

      #draw(): void {
        const bar = h(Bar, {
          visit: this.#visit,
          recipients: this.#recipients(),
          isEditor: this.hasAttribute('editor'),
          onStart: () => this.start(),
          onStop: () => this.stop(),
          onExport: (published) => tell(this, 'export', published),
        });
        render(this.isConnected ? bar : null, this.#shadow);
      }
    },
);
