// Saved real pages, scanned in a Chromium that can reach nothing but the server that holds them.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type Browser, chromium, type Page } from 'playwright-core';
import type { ArticlePart } from '../../pkg/page/scanner';
import type { MarkedClaim } from '../../pkg/page/states';
import type { Core } from '../../pkg/runtime/core';
import { nodeCore } from '../../pkg/runtime/node';
import { findChromium } from '../../scripts/lib/chromium';
import { type Folders, readRows } from '../../scripts/lib/measuring';
import { LOOPBACK_ONLY } from '../support/browser';
import { scanDriver } from '../support/scanning';

export interface SavedPage {
  id: string;
  html: string;
  /** The article's body as its data set gives it, as text or as markup. */
  body: { text: string } | { html: string };
}

export interface Tab {
  page: Page;
  /** Evaluates in a world of its own, where a content script would run. */
  run<T>(expression: string): Promise<T>;
}

export type ShownClaim = MarkedClaim & { part: number; words: string };

/** Dealt out in turn. No claim is checked, so they say nothing about the pages. */
const LOOKS: Pick<MarkedClaim, 'state' | 'source' | 'quiet'>[] = [
  { state: 'TRUE', source: 'Wikipedia' },
  { state: 'UNCERTAIN', quiet: true },
  { state: 'FALSE', source: 'Reuters' },
  { state: 'TRUE', source: 'Office for National Statistics' },
  { state: 'UNCERTAIN' },
];

export function savedPages(folders: Folders): SavedPage[] {
  type Row = { id: string; html: string; text?: string; expected_html: string };
  return ['article-extraction', 'readability-pages'].flatMap((set) => {
    const read = (file: string) => readFileSync(join(folders.data, set, file), 'utf8');
    return readRows<Row>(folders, set, 'pages').map(({ id, html, text, expected_html }) => ({
      id,
      html: read(html),
      body: text === undefined ? { html: read(expected_html) } : { text },
    }));
  });
}

export class Reader {
  private served = { html: '', policy: '' };
  private readonly server = createServer((request, response) => {
    if (request.url !== '/saved') return void response.writeHead(404).end();
    const { html, policy } = this.served;
    const type = 'text/html; charset=utf-8';
    response.writeHead(200, { 'content-type': type, 'content-security-policy': policy }).end(html);
  });

  private constructor(
    readonly browser: Browser,
    private readonly driver: string,
    private readonly core: Core,
  ) {}

  static async start(): Promise<Reader> {
    const args = [LOOPBACK_ONLY, '--no-proxy-server'];
    const browser = await chromium.launch({ executablePath: findChromium(), args });
    const reader = new Reader(browser, await scanDriver(), nodeCore({}));
    await new Promise<void>((resolve) => reader.server.listen(0, '127.0.0.1', resolve));
    return reader;
  }

  async open(html: string, { hasScripts = true, width = 1280 } = {}): Promise<Tab> {
    this.served = { html, policy: hasScripts ? '' : "script-src 'none'" };
    const url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/saved`;
    const viewport = { width, height: 900 };
    const page = await this.browser.newPage({ viewport, serviceWorkers: 'block' });
    // An empty answer leaves a page that tries to move on where it is.
    await page.route(
      (other) => other.href !== url,
      (route) =>
        route.request().isNavigationRequest() ? route.fulfill({ status: 204 }) : route.abort(),
    );
    await page.goto(url, { waitUntil: 'domcontentloaded', timeout: 120_000 });
    await page.waitForLoadState('load', { timeout: 10_000 }).catch(() => undefined);
    const session = await page.context().newCDPSession(page);
    const { frameTree } = await session.send('Page.getFrameTree');
    const world = await session.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id });
    async function run<T>(expression: string): Promise<T> {
      const { result, exceptionDetails } = await session.send('Runtime.evaluate', {
        expression,
        contextId: world.executionContextId,
        awaitPromise: true,
        returnByValue: true,
      });
      if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
      return result.value as T;
    }
    await run(QUIET);
    return { page, run };
  }

  /** Scans, marks the engine's claims as waiting, and then gives each a state. */
  async scan({ run }: Tab): Promise<{ parts: ArticlePart[]; claims: ShownClaim[] }> {
    await run(this.driver);
    const parts = await run<ArticlePart[]>('scan().then(() => heard.parts)');
    const claims: ShownClaim[] = [];
    for (const { part, text, title, before } of parts) {
      for (const { start, end } of await this.core.run('find_claims', { text, title, before })) {
        const look = LOOKS[claims.length % LOOKS.length]!;
        const words = text.slice(start, end);
        claims.push({ id: String(claims.length), part, start, end, words, ...look });
      }
    }
    for (const change of [{ state: 'pending' }, {}]) {
      for (const { part } of parts) {
        const shown = claims
          .filter((claim) => claim.part === part)
          .map((claim) => ({ ...claim, words: undefined, ...change }));
        await run(`scanner.show(${part}, ${JSON.stringify(shown)})`);
      }
      await run(QUIET);
    }
    return { parts, claims };
  }

  async close(): Promise<void> {
    this.core.close();
    this.server.close().closeAllConnections();
    await this.browser.close();
  }
}

/** Resolves when the page has been drawn and its thread has nothing left to do. */
export const QUIET = `(async () => {
  for (let turn = 0; turn < 2; turn++) {
    await new Promise(requestAnimationFrame);
    await new Promise((resolve) => requestIdleCallback(resolve, { timeout: 5000 }));
  }
})()`;
