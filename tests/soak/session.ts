// One life of the browser, from its start on a profile until it is killed.
import type { BrowserContext, CDPSession, Page } from 'playwright-core';
import type { Preferences } from '../../extension/shared/preferences';
import { Stop } from '../../scripts/lib/shell';
import { launchProfile } from '../support/browser';
import { call, peek, until } from './calls';
import { evaluateIn, type Running, workersOf } from './workers';

const LOOPBACK = 'http://127.0.0.1/*';
const PATIENCE_SECONDS = 60;
const INSTALL_SECONDS = 900;

export class Session {
  isKilled = false;
  /** Stopping the service worker waits for a right-click, which a real browser would hold for it. */
  private turn: Promise<unknown> = Promise.resolve();
  private readonly ownPages = new Map<string, Promise<Page>>();

  private constructor(
    readonly context: BrowserContext,
    readonly browser: CDPSession,
    private readonly home: string,
  ) {}

  static async start(profile: string): Promise<Session> {
    const context = await launchProfile(profile);
    const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'));
    const browser = await context.browser()!.newBrowserCDPSession();
    const session = new Session(context, browser, worker.url());
    await session.allowLoopback();
    await session.page('panel');
    return session;
  }

  /** One of the extension's pages. Each is opened once. */
  page(name: string): Promise<Page> {
    const url = new URL(`${name}.html`, this.home).href;
    const opened =
      this.ownPages.get(name) ?? (name === 'panel' ? this.openAside(url) : this.open(url));
    this.ownPages.set(name, opened);
    return opened;
  }

  /** Saves the settings, and waits for the models. */
  async setUp(preferences: Preferences): Promise<void> {
    const page = await this.page('setup');
    await page.locator('button.primary').waitFor();
    await page.evaluate(
      (json) =>
        new Promise((resolve) => {
          indexedDB.open('settings').onsuccess = ({ target }) => {
            const writing = (target as IDBOpenDBRequest).result.transaction('bytes', 'readwrite');
            writing.objectStore('bytes').put(new TextEncoder().encode(json), 'preferences');
            writing.oncomplete = () => resolve(true);
          };
        }),
      JSON.stringify({ ...preferences, version: 1 }),
    );
    await call(page, 'apply_settings', null);
    const readiness = await until(INSTALL_SECONDS, async () => {
      const now = await peek(page, 'watch_readiness', null);
      return now.state !== 'preparing' && now;
    });
    if (readiness?.state !== 'ready')
      throw new Stop(`The models were not installed. ${readiness?.failure?.message ?? ''}`);
  }

  /** Chooses "Check claim" in a tab's context menu. Gives the check's id, once the engine has it. */
  rightClick(tab: Page): Promise<string | undefined> {
    return this.inTurn(async () => {
      const panel = await this.page('panel');
      const found = await panel.evaluate(async (url) => {
        // Any message wakes the service worker.
        await chrome.runtime.sendMessage('wake').catch(() => undefined);
        return (await chrome.tabs.query({ url }))[0];
      }, tab.url());
      const id = crypto.randomUUID();
      const click = { menuItemId: 'check-claim', frameId: 0, pageUrl: tab.url() };
      // The next id that the extension draws is the check's.
      const expression = `crypto.randomUUID = () => (delete crypto.randomUUID, '${id}');
        chrome.contextMenus.onClicked.dispatch(...${JSON.stringify([click, found])})`;
      const [worker] = await workersOf(this.browser, 'service_worker');
      await evaluateIn(this.browser, worker!, expression);
      return until(PATIENCE_SECONDS, async () => {
        const isKnown = await peek(panel, 'watch_claim', id).catch(() => undefined);
        if (this.isKilled) throw new Error('The browser was killed.');
        return isKnown && id;
      });
    });
  }

  workers(): Promise<Running[]> {
    return workersOf(this.browser, 'worker');
  }

  /** Ends a worker without warning, by running `ending` in it. False if it lives on. */
  async killWorker(worker: Running, ending = 'close()'): Promise<boolean> {
    await evaluateIn(this.browser, worker, ending).catch(() => undefined);
    return this.losesAll([worker]);
  }

  async losesAll(workers: Running[]): Promise<boolean> {
    const ids = workers.map(({ targetId }) => targetId);
    const areGone = async () =>
      (await this.workers()).every(({ targetId }) => !ids.includes(targetId));
    return (await until(PATIENCE_SECONDS, areGone)) ?? false;
  }

  stopServiceWorker(): Promise<void> {
    return this.inTurn(async () => {
      const devTools = await this.context.newCDPSession(await this.page('setup'));
      await devTools.send('ServiceWorker.enable');
      await devTools.send('ServiceWorker.stopAllWorkers');
      await devTools.detach();
    });
  }

  /** The ids of this browser's processes. */
  async processes(): Promise<number[]> {
    const { processInfo } = await this.browser.send('SystemInfo.getProcessInfo');
    return processInfo.map(({ id }) => id);
  }

  /** No process gets to finish what it is writing. */
  async kill(): Promise<void> {
    if (this.isKilled) return;
    this.isKilled = true;
    for (const id of await this.processes()) {
      try {
        process.kill(id, 'SIGKILL');
      } catch {
        // It has ended with the one before it.
      }
    }
    await this.context.close();
  }

  /** In a window of its own, the side panel has no checks to draw, and so costs no time. */
  private async openAside(url: string): Promise<Page> {
    const setup = await this.page('setup');
    const opened = this.context.waitForEvent('page');
    await setup.evaluate((url) => chrome.windows.create({ url, type: 'popup' }), url);
    const page = await opened;
    await page.waitForURL(url);
    return page;
  }

  private async open(url: string): Promise<Page> {
    const page = await this.context.newPage();
    await page.goto(url);
    return page;
  }

  /** A dispatched click does not grant `activeTab`, so the extension is given the site instead. */
  private async allowLoopback(): Promise<void> {
    const manager = await this.open('chrome://extensions');
    const { host } = new URL(this.home);
    await manager.evaluate(`chrome.developerPrivate.addHostPermission('${host}', '${LOOPBACK}')`);
    await manager.close();
    const setup = await this.page('setup');
    await setup.evaluate((origin) => chrome.permissions.request({ origins: [origin] }), LOOPBACK);
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => undefined);
    return done;
  }
}
