// The built extension, as it is shipped, in a real Chromium that can reach only loopback.
import { join } from 'node:path';
import {
  type BrowserContext,
  chromium,
  type Locator,
  type Page,
  type Worker,
} from 'playwright-core';
import { findChromium } from '../../scripts/lib/chromium';
import { serveFolder } from '../../scripts/lib/serve-folder';
import { root } from '../../scripts/lib/shell';

/** Too little for the large judge, so a first run takes the light one. */
const LITTLE_MEMORY = 4;

export const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

type Click = Partial<chrome.contextMenus.OnClickData>;

/** An empty `profile` is a temporary one. */
export async function launchProfile(
  profile: string,
  deviceScaleFactor = 1,
): Promise<BrowserContext> {
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: findChromium(),
    viewport: { width: 1100, height: 760 },
    deviceScaleFactor,
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [
      `--load-extension=${join(root, 'dist/extension/chromium')}`,
      '--enable-unsafe-extension-debugging',
      `--force-device-scale-factor=${deviceScaleFactor}`,
      '--no-proxy-server',
      LOOPBACK_ONLY,
    ],
  });
  context.setDefaultTimeout(60_000);
  await giveMemory(context, LITTLE_MEMORY);
  return context;
}

/** What the pages that load from now on take the device to have. A page's own figure prevails. */
export async function giveMemory(to: BrowserContext | Page, gigabytes: number): Promise<void> {
  const owner = 'newPage' in to ? 'Navigator.prototype' : 'navigator';
  await to.addInitScript(
    `Object.defineProperty(${owner}, 'deviceMemory', { value: ${gigabytes} })`,
  );
}

export class Extension {
  /** All that the pages, the frames and the service worker have logged or thrown. */
  readonly log: string[] = [];

  private constructor(
    readonly context: BrowserContext,
    private readonly worker: Worker,
    /** The page that installing opens. Tests call the extension's APIs from it. */
    readonly home: Page,
    private readonly site: Awaited<ReturnType<typeof serveFolder>>,
  ) {
    context.on('console', (message) => this.log.push(message.text()));
    context.on('weberror', (error) => this.log.push(String(error.error())));
  }

  /** Starts with an empty profile. */
  static async launch(deviceScaleFactor = 1): Promise<Extension> {
    const context = await launchProfile('', deviceScaleFactor);
    const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
    const welcome = context.pages()[1] ?? (await context.waitForEvent('page'));
    await welcome.waitForURL(/setup\.html\?welcome/);
    // A page that opens while the first script is being added misses it.
    await giveMemory(context, LITTLE_MEMORY);
    await welcome.goto(new URL('setup.html', worker.url()).href);
    return new Extension(context, worker, welcome, await serveFolder(join(root, 'www')));
  }

  get articleUrl(): string {
    return `${this.site.url}/article.html`;
  }

  url(path: string): string {
    return new URL(path, this.worker.url()).href;
  }

  async open(url: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  /** Opens a page of the test's own making, on the sample site's origin. */
  async openMade(body: string | Buffer, headers: Record<string, string> = {}): Promise<Page> {
    const page = await this.context.newPage();
    const url = `${this.site.url}/made-${crypto.randomUUID()}`;
    await page.route(url, (route) =>
      route.fulfill({ body, headers: { 'content-type': 'text/html; charset=utf-8', ...headers } }),
    );
    await page.goto(url);
    return page;
  }

  /** The first run as `npm start` opens it. */
  openDemo(mirror: string): Promise<Page> {
    return this.open(
      this.url(`setup.html?${new URLSearchParams({ demo: this.articleUrl, mirror })}`),
    );
  }

  async saveSettings(edit?: (page: Page) => Promise<unknown>): Promise<void> {
    await this.home.bringToFront();
    await this.home.reload();
    await edit?.(this.home);
    await this.home.locator('button.primary').click();
    await this.home.getByText(/Plumbline is ready|Saved, but/).waitFor({ timeout: 150_000 });
  }

  /**
   * No driver can answer the browser's prompt for a host. This gives the consent beforehand, as the
   * extension's "Site access" setting does, so that the extension's request is granted at once.
   */
  async consentTo(pattern: string): Promise<void> {
    const page = await this.open('chrome://extensions');
    const { host } = new URL(this.worker.url());
    await page.evaluate(`chrome.developerPrivate.addHostPermission('${host}', '${pattern}')`);
    await page.close();
  }

  /** Chooses "Check claim" in a page's context menu. */
  rightClick(page: Page, click: Click = {}): Promise<void> {
    const data = { menuItemId: 'check-claim', frameId: 0, pageUrl: page.url(), ...click };
    return this.fire(page, `chrome.contextMenus.onClicked.dispatch(${JSON.stringify(data)}, tab)`);
  }

  pressShortcut(page: Page, command = 'check-claim'): Promise<void> {
    return this.fire(page, `chrome.commands.onCommand.dispatch('${command}', tab)`);
  }

  /** Presses the toolbar button, which lets the extension into the tab. */
  pressToolbar(page: Page): Promise<void> {
    return this.fire(page, 'undefined');
  }

  /** The side panel's page, in a window of its own, where the driver can use it. */
  async openPanel(): Promise<Page> {
    const opened = this.context.waitForEvent('page');
    await this.home.evaluate(async () => {
      const { id } = await chrome.windows.getCurrent();
      await chrome.windows.create({ url: `panel.html?window=${id}`, type: 'popup' });
    });
    const panel = await opened;
    await panel.setViewportSize({ width: 375, height: 760 });
    await panel.locator('#claims .lead').waitFor({ state: 'attached' });
    await panel.getByRole('tab', { name: 'Page' }).click();
    return panel;
  }

  /** What the toolbar icon shows for the active tab. */
  toolbarCount(): Promise<string> {
    return this.home.evaluate(async () => {
      const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
      return chrome.action.getBadgeText({ tabId: tab!.id });
    });
  }

  /** Empty if the side panel is closed. */
  panelText(): Promise<string> {
    return this.home.evaluate(async () => {
      const open = await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] });
      const view = chrome.extension
        .getViews()
        .find((view) => view.location.pathname === '/panel.html');
      return (
        (open.length > 0 &&
          view?.document.querySelector('#checks:not([hidden]) .claim')?.textContent) ||
        ''
      );
    });
  }

  async stopServiceWorker(): Promise<void> {
    const session = await this.context.newCDPSession(this.home);
    const stopped = new Promise<void>((resolve) =>
      session.on('ServiceWorker.workerVersionUpdated', ({ versions }) => {
        if (versions.some(({ runningStatus }) => runningStatus === 'stopped')) resolve();
      }),
    );
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await stopped;
    await session.detach();
  }

  async close(): Promise<void> {
    await this.context.close();
    this.site.close();
  }

  /**
   * No driver can reach the native menu or the shortcut, so their events are dispatched by hand.
   * That gives neither `activeTab` nor a user's gesture: both come from a press of the toolbar button.
   */
  private async fire(page: Page, expression: string): Promise<void> {
    await this.gainAccess(page, Date.now() + 60_000);
    await this.pressButton(page, expression);
  }

  /** On a tab that has only just opened, the first few presses may grant nothing. */
  private async gainAccess(page: Page, deadline: number): Promise<void> {
    const probe = `chrome.scripting.executeScript({ target: { tabId: tab.id }, func: () => {} })`;
    await page.bringToFront();
    await this.pressButton(page, probe).catch((error: unknown) => {
      if (Date.now() > deadline) throw error;
      return this.gainAccess(page, deadline);
    });
  }

  /** Has the service worker evaluate `expression` in place of opening the panel. */
  private async pressButton(page: Page, expression: string): Promise<void> {
    await this.worker.evaluate(`{
      const { open } = chrome.sidePanel;
      chrome.sidePanel.open = async () => {};
      globalThis.pressed = new Promise((resolve) =>
        chrome.action.onClicked.addListener(function once(tab) {
          chrome.action.onClicked.removeListener(once);
          chrome.sidePanel.open = open;
          resolve(${expression});
        }),
      ).then(() => '', String);
      undefined;
    }`);
    const session = await this.context.browser()!.newBrowserCDPSession();
    const { targetInfos } = await session.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const { targetId } = targetInfos.find(({ url }) => url === page.url())!;
    await session.send('Extensions.triggerAction', {
      id: new URL(this.worker.url()).host,
      targetId,
    });
    await session.detach();
    const error = await this.worker.evaluate<string>('pressed');
    if (error) throw new Error(error);
  }
}

export interface BadgeOnPage {
  /** As a screen reader says it: the state, a colon and the claim. */
  name: string;
  isFocused: boolean;
  x: number;
  y: number;
}

/** Badges stand in a closed shadow root, so they are found through the accessibility tree. */
export async function badges(page: Page): Promise<BadgeOnPage[]> {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send('Accessibility.getFullAXTree');
  const found: BadgeOnPage[] = [];
  for (const { properties = [], name, backendDOMNodeId: backendNodeId } of nodes) {
    const has = (wanted: string) =>
      properties.some(({ name, value }) => name === wanted && value.value);
    if (!has('hasPopup')) continue;
    const box = await session.send('DOM.getBoxModel', { backendNodeId }).catch(() => undefined);
    if (!box) continue;
    const {
      border: [left = 0, top = 0],
      width,
      height,
    } = box.model;
    const [x, y] = [left + width / 2, top + height / 2];
    found.push({ name: String(name?.value), isFocused: has('focused'), x, y });
  }
  await session.detach();
  return found;
}

/** Without the source that a badge names. */
export async function states(page: Page): Promise<string[]> {
  const state = /^.*?( · was said| · said otherwise|(?= · |:))/;
  return (await badges(page)).map(({ name }) => state.exec(name)![0]);
}

/** Points at a badge, and returns its card once that shows the claim. */
export async function hoverCard(page: Page, index = 0) {
  const { x, y, name } = (await badges(page))[index]!;
  await page.mouse.move(x, y);
  const card = cardFrame(page).locator('.claim');
  const start = name.indexOf(':') + 2;
  await card.getByRole('heading', { level: 2, name: name.slice(start, start + 30) }).waitFor();
  return card;
}

/** Presses one of the controls that a card keeps behind "More". */
export async function pressUnderMore(card: Locator, name: string): Promise<void> {
  const more = card.getByRole('button', { name: 'More', exact: true });
  // A card moves as it grows, so a click could miss. The pointer's press keeps it open.
  await more.dispatchEvent('pointerdown');
  if ((await more.getAttribute('aria-expanded')) === 'false') await more.press('Enter');
  await card.getByRole('button', { name, exact: true }).press('Enter');
}

export function cardFrame(page: Page) {
  return page.frames().find((frame) => frame.url().endsWith('/card.html'))!;
}

export async function isCardOpen(page: Page): Promise<boolean> {
  return (await (await cardFrame(page).frameElement()).boundingBox()) !== null;
}
