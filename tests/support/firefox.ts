// The built extension, as it is shipped, in a real Firefox that can reach only loopback.
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { expect } from 'vitest';
import { extensionFolder } from '../../scripts/lib/build-extension';
import { findFirefox, HOW_TO_INSTALL_FIREFOX } from '../../scripts/lib/firefox';
import { root } from '../../scripts/lib/shell';

/** Firefox's own is 30 s. The extension's heartbeat must be quicker than this. */
export const IDLE_TIMEOUT_MS = 7000;

/** Everything but loopback goes to a proxy, which hangs up. */
function loopbackOnly(proxyPort: number) {
  return {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.http_port': proxyPort,
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.ssl_port': proxyPort,
    'network.proxy.failover_direct': false,
    'network.proxy.allow_bypass': false,
    'network.dns.disabled': true,
    'network.trr.mode': 5,
  };
}

export class Firefox {
  private constructor(
    readonly browser: Browser,
    readonly id: string,
    readonly close: () => Promise<void>,
  ) {}

  static async launch(): Promise<Firefox> {
    const executablePath = findFirefox();
    if (!executablePath) throw new Error(HOW_TO_INSTALL_FIREFOX);
    const proxy = createServer((socket) => socket.destroy());
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const browser = await puppeteer.launch({
      browser: 'firefox',
      executablePath,
      defaultViewport: null,
      // Firefox's switch for tests that use its own menus.
      args: ['--remote-allow-system-access', '--width=1200', '--height=800'],
      extraPrefsFirefox: {
        ...loopbackOnly((proxy.address() as AddressInfo).port),
        'extensions.background.idle.timeout': IDLE_TIMEOUT_MS,
        'extensions.webextOptionalPermissionPrompts': false,
      },
    });
    const { extension } = await send(browser, 'webExtension.install', {
      extensionData: { type: 'path', path: join(root, extensionFolder('firefox')) },
      'moz:allowPrivateBrowsing': true,
    });
    return new Firefox(browser, extension, async () => {
      await browser.close();
      proxy.close();
    });
  }

  /** Evaluates in the newest tab or frame whose address has these words. Puppeteer sees none of ours. */
  async evaluate(address: string, expression: string) {
    const scope = address.startsWith('chrome:') ? { 'moz:scope': 'chrome' } : {};
    const flat = (context) => [context, ...(context.children ?? []).flatMap(flat)];
    const { contexts } = await send(this.browser, 'browsingContext.getTree', scope);
    const found = contexts.flatMap(flat).findLast(({ url }) => url.includes(address));
    if (!found) throw new Error(`Nothing is open at ${address}.`);
    const { result, exceptionDetails } = await send(this.browser, 'script.evaluate', {
      expression: `(async () => JSON.stringify(await (${expression}) ?? null))()`,
      target: { context: found.context },
      awaitPromise: true,
      userActivation: true,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.text);
    return JSON.parse(result.value);
  }

  /** Evaluates in the browser's newest window, where the menus are. */
  inWindow(expression: string) {
    return this.evaluate('chrome://browser/content/browser.xhtml', expression);
  }

  async openSetup(): Promise<void> {
    const url = `WebExtensionPolicy.getByID('${this.id}').getURL('setup.html')`;
    await expect.poll(() => this.inWindow(url)).toContain('moz-extension');
    await this.inWindow(`openTrustedLinkIn(${url}, 'tab')`);
  }

  /** Right-clicks there, and chooses an item of the real context menu. */
  async chooseInMenu(page: Page, { x, y }: { x: number; y: number }, label: string) {
    const menu = `document.getElementById('contentAreaContextMenu')`;
    await page.bringToFront();
    await page.mouse.click(x, y, { button: 'right' });
    await expect.poll(() => this.inWindow(`${menu}.state`)).toBe('open');
    const items = `[...${menu}.querySelectorAll('menuitem')]`;
    await this.inWindow(
      `${items}.find(({ label }) => label === ${JSON.stringify(label)}).doCommand()`,
    );
    await this.inWindow(`${menu}.hidePopup()`);
  }
}

async function send(browser: Browser, method: string, parameters: object) {
  return (await browser.connection.send(method, parameters)).result;
}
