// A publisher's site and a Chromium that can reach only loopback. Its pages share an origin and a
// profile, so the models are installed once.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { type BrowserContext, chromium, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findChromium } from '../../scripts/lib/chromium';
import { type Handler, type Mirror, serveModels, startMirror } from '../../scripts/lib/mirror';
import { root } from '../../scripts/lib/shell';
import { LOOPBACK_ONLY } from './browser';

const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves a folder to any origin. */
export function folder(path: string): Handler {
  return async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    const bytes = await readFile(join(path, pathname)).catch(() => undefined);
    const type = TYPES[extname(pathname)] ?? 'application/octet-stream';
    const headers = { 'content-type': type, 'access-control-allow-origin': '*' };
    response.writeHead(bytes ? 200 : 404, headers).end(bytes);
  };
}

export class Site {
  /** The path of every request so far. */
  readonly requests: string[] = [];
  /** What pages have thrown, or logged as an error. */
  readonly errors: string[] = [];
  private readonly routes = new Map<string, Handler>();
  private server: Mirror;
  private context: BrowserContext;

  get url(): string {
    return this.server.url;
  }

  async start(): Promise<void> {
    this.server = await startMirror((request, response) => {
      this.requests.push(request.url);
      const name = /^\/[^/?]*/.exec(request.url)[0];
      return (this.routes.get(name) ?? serveModels)(request, response);
    });
    this.file('/favicon.ico', '');
    this.context = await chromium.launchPersistentContext('', {
      executablePath: findChromium(),
      viewport: { width: 1100, height: 800 },
      args: ['--no-proxy-server', LOOPBACK_ONLY],
    });
    this.context.setDefaultTimeout(120_000);
    this.context.on('weberror', (error) => this.errors.push(String(error.error())));
    this.context.on('console', (line) => line.type() === 'error' && this.errors.push(line.text()));
    await this.context.addInitScript(() => {
      // The badges' shadow root is closed, also to locators and to axe-core.
      const { attachShadow } = Element.prototype;
      Element.prototype.attachShadow = function (options) {
        return attachShadow.call(this, { ...options, mode: 'open' });
      };
      globalThis.heard = {};
      for (const name of ['result', 'done', 'error', 'export', 'shown']) {
        heard[name] = [];
        addEventListener(`plumbline-${name}`, ({ detail }) => heard[name].push(detail));
      }
    });
  }

  route(name: string, handler: Handler): void {
    this.routes.set(name, handler);
  }

  mount(name: string, path: string): void {
    this.route(name, (request, response) => {
      request.url = request.url.slice(name.length);
      return folder(path)(request, response);
    });
  }

  file(name: string, body: string, headers = {}): void {
    const type = TYPES[extname(name)] ?? 'application/octet-stream';
    this.route(name, (_, response) =>
      response.writeHead(200, { 'content-type': type, ...headers }).end(body),
    );
  }

  /** The page lasts until the test ends. */
  async open(path: string): Promise<Page> {
    this.requests.length = this.errors.length = 0;
    const page = await this.context.newPage();
    onTestFinished(() => page.close());
    await page.goto(new URL(path, this.url).href);
    return page;
  }

  async close(): Promise<void> {
    await this.context?.close();
    await this.server?.close();
  }
}

/** The `detail` of the page's `count`th event of this name. */
export async function heardOf(page: Page, name: string, count = 1) {
  const read = () => page.evaluate((wanted) => heard[wanted], name);
  await expect.poll(async () => (await read()).length).toBeGreaterThanOrEqual(count);
  return (await read())[count - 1];
}

export async function axeViolations(page: Page): Promise<string[]> {
  await page.evaluate(readFileSync(join(root, 'node_modules/axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate(() => axe.run());
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
