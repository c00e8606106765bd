import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { badges, hoverCard, states } from '../../support/browser';
import {
  article,
  BARRIER,
  BRIDGE,
  checkPage,
  closePages,
  contentWorld,
  extension,
  press,
  progress,
} from './shared';

const HOST = 'http://127.0.0.1/*';
const UNKNOWN = 'Astronomers in Chile counted 412 new comets in 2019.';

describe('a page scan', () => {
  const { home } = extension;
  const withdraw = () =>
    home.evaluate((host) => chrome.permissions.remove({ origins: [host] }), HOST);
  const registered = () => home.evaluate(() => chrome.scripting.getRegisteredContentScripts());
  const rows = (panel: Page) => panel.locator('.found:visible > li > button').allTextContents();
  let panel: Page;

  beforeEach(async () => {
    await closePages();
    panel = await extension.openPanel();
  });

  afterAll(async () => {
    await withdraw();
    await closePages();
  });

  test('marks, counts, filters, scrolls, tells the page nothing of the library, and is switched off', async () => {
    const far = `<span style="display: block; margin-top: 2000px">${BARRIER}</span>`;
    const page = await extension.openMade(article(BRIDGE, UNKNOWN, far));
    const html = await page.content();
    const inContentScript = await contentWorld(page);
    await checkPage(page);
    await expect.poll(() => progress(panel)).toBe('3 claims');
    expect(await rows(panel)).toEqual([
      expect.stringMatching(/^TRUE.*Saltmarsh Bridge opened/),
      expect.stringMatching(/^Nothing found.*comets/),
      expect.stringMatching(/^FALSE Audit of the.*£84 million/),
    ]);
    await expect.poll(() => extension.toolbarCount()).toBe('3');
    expect((await badges(page))[0]!.name).toBe(`TRUE · your library: ${BRIDGE}`);
    expect(await states(page)).not.toContain('UNCERTAIN');
    const heard = JSON.stringify(await inContentScript('heard'));
    expect(heard).toContain('your library');
    expect(heard).not.toMatch(/Audit|48 million|June|sample/);

    await press(panel, 'FALSE 1');
    expect(await rows(panel)).toHaveLength(1);
    await press(panel, /£84 million/);
    await panel.locator('.found mark', { hasText: '£48 million' }).first().waitFor();
    await page.waitForFunction(() => scrollY > 1000);

    await press(panel, 'Switch off');
    await expect.poll(() => page.content()).toBe(html);
    await expect.poll(() => extension.toolbarCount()).toBe('');
    await panel.getByRole('button', { name: 'Check this page' }).waitFor();
  });

  test('a content script can start nothing, and a swapped article is not checked unasked', async () => {
    const page = await extension.openMade(article(BRIDGE));
    const inContentScript = await contentWorld(page);
    const ask = (method: string, input: unknown) =>
      inContentScript(`new Promise((resolve) => {
        const port = connect();
        port.onMessage.addListener(resolve);
        port.postMessage(${JSON.stringify({ id: 1, method, input })});
      })`);
    const part = { part: 0, text: BARRIER, before: '', title: '', links: [] };
    expect(await ask('start_scan', { job: 'claims' })).toHaveProperty('failure');
    expect(await ask('scan_part', { id: crypto.randomUUID(), part })).toHaveProperty('failure');

    await extension.pressShortcut(page, 'check-page');
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    await page.evaluate((text) => {
      history.pushState(null, '', '/next');
      document.querySelector('article')!.innerHTML = `<p>${text}</p>`;
    }, BARRIER);
    await panel.getByRole('button', { name: 'Check this page' }).waitFor();
    expect(await states(page)).toEqual([]);
  });

  test('the panel’s button waits for the toolbar’s, where it has no access', async () => {
    const page = await extension.openMade(article(BRIDGE));
    await press(panel, 'Check this page');
    await panel.getByText('may not read this tab yet').waitFor();
    await extension.pressToolbar(page);
    await expect.poll(() => states(page)).toEqual(['TRUE']);
  });

  test('pasted text is checked, and the tabs follow the arrow keys', async () => {
    await panel.getByRole('tab', { name: 'Page' }).focus();
    await panel.keyboard.press('ArrowLeft');
    await panel.keyboard.press('ArrowLeft');
    await panel.keyboard.press('Tab');
    await panel.keyboard.insertText(BARRIER);
    await press(panel, 'Check this text');
    await expect.poll(() => panel.locator('.claim').first().textContent()).toMatch(/^FALSE.*£48/);
    await press(panel, 'Clear results');
    await expect.poll(() => panel.locator('.claim').count()).toBe(0);
  });

  test('links are audited once their site is allowed, and a dead one is listed', async () => {
    const count = '<title>Count</title><p>Turnout in Dalby was 61% in 2018, the officer confirmed.';
    const server = createServer(({ url }, response) =>
      response.writeHead(url === '/count' ? 200 : 404, { 'content-type': 'text/html' }).end(count),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await extension.saveSettings((setup) => setup.getByLabel('Local origins').fill(site));
    const page = await extension.openMade(
      article(
        `Turnout in Dalby <a href="${site}/count">was 61%</a> in 2018.`,
        `The Dalby ferry <a href="${site}/count">carried</a> 4,000 people in 2018.`,
        `The Dalby school <a href="${site}/gone">closed</a> for repairs in 2011.`,
      ),
    );
    await extension.rightClick(page, { menuItemId: 'audit-links' });
    await panel.getByRole('button', { name: 'Link not read 3' }).waitFor();
    await extension.consentTo(HOST);
    await page.bringToFront();
    await press(panel, 'Allow this site');
    await expect
      .poll(() => states(page))
      .toEqual(['Link says this', 'Link does not say this', 'Dead link']);
    expect((await rows(panel))[2]).toMatch(/^Dead link.*\/gone.*school/);
    expect(await (await hoverCard(page)).locator('mark').textContent()).toContain(
      'officer confirmed',
    );
  });

  test('a site is scanned automatically until it is removed, or its access is', async () => {
    await extension.consentTo(HOST);
    const always = panel.getByLabel('Always check pages on');
    await extension.pressToolbar(await extension.openMade(article(UNKNOWN)));
    await always.click();
    await expect.poll(() => always.isChecked()).toBe(true);
    const page = await extension.openMade(article(BRIDGE));
    // The library is the only source, and an automatic scan leaves it out.
    await expect.poll(() => rows(panel)).toEqual([expect.stringMatching(/^Not checked yet.*1932/)]);
    await page.evaluate((text) => {
      history.pushState(null, '', '/next');
      document.querySelector('article')!.innerHTML = `<p>${text}</p>`;
    }, BARRIER);
    await expect.poll(() => rows(panel)).toEqual([expect.stringMatching(/^Not checked yet.*£84/)]);

    await press(home, 'Remove http://127.0.0.1');
    await expect.poll(registered).toEqual([]);
    await page.bringToFront();
    await expect.poll(() => always.isChecked()).toBe(false);
    await always.click();
    await expect.poll(registered).toMatchObject([{ matches: [HOST] }]);
    await withdraw();
    await expect.poll(registered).toEqual([]);
    await home.getByText('None. To add a site').waitFor();
  });
});
