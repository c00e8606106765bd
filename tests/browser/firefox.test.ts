// One profile goes through these, in order. A scripted LLM stands in for the judge, to save its installation.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { afterAll, expect, test, vi } from 'vitest';
import { startMirror } from '../../scripts/lib/mirror';
import { Firefox, IDLE_TIMEOUT_MS } from '../support/firefox';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playDeliberation } from '../support/scripted-deliberation';

const STRICT = "default-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
const BRIDGE = 'The Saltmarsh Bridge opened to traffic in 1932.';
const BARRIER = 'The Ammer flood barrier cost £84 million to build.';
const MARGIN = { x: 10, y: 300 };

const site = createServer(({ url = '' }, response) => {
  if (url === '/moved') return response.writeHead(302, { location: '/gone' }).end();
  const links = `<p>The Dalby ferry carried <a href="/moved">4,000 people</a> in 2018.</p>`;
  const article = readFileSync('www/article.html', 'utf8');
  const [type, body] = {
    '/article': ['text/html', article],
    '/linked': ['text/html', article.replace('</article>', `${links}</article>`)],
    '/article.css': ['text/css', readFileSync('www/article.css', 'utf8')],
  }[url.replace(/\?.*/, '')] ?? ['text/plain'];
  response.writeHead(body ? 200 : 404, { 'content-type': type, 'content-security-policy': STRICT });
  response.end(body);
});
await once(site.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
const mirror = await startMirror();
let beforeAnswer: (() => Promise<unknown>) | undefined;
const llm = await startLlmServer({
  async answer(question) {
    const wait = beforeAnswer;
    beforeAnswer = undefined;
    await wait?.();
    return playDeliberation()(question);
  },
});
const firefox = await Firefox.launch();

const inSetup = (expression: string) => firefox.evaluate('setup.html', expression);
const sidebarText = () =>
  inSetup(`chrome.extension.getViews({ type: 'sidebar' }).at(-1)?.document.body.innerText`);
const marked = (page: Page, state: string) =>
  page.evaluate(
    (name) =>
      [...(CSS.highlights.get(name) ?? [])].map((range) => String(range).replace(/\s+/g, ' ')),
    `plumbline-${state}`,
  );

async function open(path: string): Promise<Page> {
  const page = await firefox.browser.newPage();
  await page.goto(origin + path);
  return page;
}

async function checkBridge(page: Page): Promise<void> {
  const point = await page.evaluate((words) => {
    window.find(words);
    const [{ x, y }] = getSelection().getRangeAt(0).getClientRects();
    return { x: x + 10, y: y + 8 };
  }, BRIDGE);
  await firefox.chooseInMenu(page, point, 'Check claim');
}

async function setUp(label: string, value?: string): Promise<void> {
  const control = `[...document.querySelectorAll('label')].find((label) => label.textContent.startsWith('${label}')).control`;
  const act = value
    ? `['input', 'change'].map((type) => Object.assign(${control}, { value: '${value}' }).dispatchEvent(new Event(type)))`
    : `${control}.click()`;
  await expect.poll(() => inSetup(`!!${control}`)).toBe(true);
  await inSetup(act);
}

test(
  'the set-up installs the small models and examines the LLM',
  { timeout: 300_000 },
  async () => {
    await firefox.openSetup();
    await setUp('Wikipedia');
    await setUp('Add the sample library');
    await setUp('Provider', 'openai-compatible');
    await setUp('Address', llm.url);
    await setUp('Model mirror', mirror.url);
    await setUp('Local origins', origin);
    await setUp('Model', LLM_MODEL);
    await setUp('Skip the on-device judge');
    await inSetup(`document.querySelector('button.primary').click()`);
    await expect
      .poll(() => inSetup('document.body.innerText'), { timeout: 280_000 })
      .toMatch(/Model exam: passed.*Plumbline is ready/s);
  },
);

afterAll(async () => {
  await Promise.all([firefox.close(), mirror.close(), llm.close()]);
  site.close().closeAllConnections();
});

test('a right-click marks a strict page, whose card it cannot read', async () => {
  const page = await open('/article');
  await checkBridge(page);
  await expect.poll(() => marked(page, 'TRUE')).toEqual([BRIDGE]);
  // The badges are the last things on the page that take the focus.
  await expect
    .poll(async () => {
      await page.keyboard.press('Tab');
      return firefox.evaluate('card.html', 'document.body.innerText');
    })
    .toMatch(/TRUE.*June 1932/s);
  const find = (inFrames: boolean) =>
    page.evaluate(`window.find('June 1932', false, false, true, false, ${inFrames})`);
  expect(await find(false)).toBe(false);
  await expect(find(true)).rejects.toThrow('access denied');
  await page.close();
});

test('a page scan marks a strict page, lists it in the sidebar, and is switched off', async () => {
  const page = await open('/article');
  await firefox.chooseInMenu(page, MARGIN, 'Check this page');
  await expect.poll(() => marked(page, 'FALSE')).toEqual([BARRIER]);
  await expect.poll(() => marked(page, 'TRUE')).toEqual([BRIDGE]);
  await expect.poll(sidebarText).toMatch(/^\d claims$.*Paid calls: [1-9].*FALSE 1.*TRUE 1/ms);
  const count = `chrome.tabs.query({ active: true }).then(([{ id }]) => chrome.action.getBadgeText({ tabId: id }))`;
  expect(await sidebarText()).toContain(`${await inSetup(count)} claims`);

  await inSetup(`[...chrome.extension.getViews({ type: 'sidebar' })[0].document.querySelectorAll('button')]
    .find((button) => button.textContent === 'Switch off').click()`);
  await expect.poll(() => page.$('plumbline-marks')).toBe(null);
  await page.close();
});

test('a link is followed through its redirect, and found dead', async () => {
  await firefox.inWindow(`ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs')
    .ExtensionPermissions.add('${firefox.id}', { permissions: [], origins: ['http://127.0.0.1/*'] },
      WebExtensionPolicy.getByID('${firefox.id}').extension)`);
  const page = await open('/linked');
  await firefox.chooseInMenu(page, MARGIN, 'Audit this page’s links');
  await expect.poll(sidebarText).toContain('Dead link 1');
  await page.close();
});

test('a card opens a debate, whose report joins the checks in the history', async () => {
  const page = await open('/article?debate');
  await checkBridge(page);
  await expect.poll(() => marked(page, 'TRUE')).toEqual([BRIDGE]);
  const press = (address: string, name: string) =>
    firefox.evaluate(
      address,
      `[...document.querySelectorAll('button:enabled')].find((button) => button.textContent === '${name}').click()`,
    );
  await expect
    .poll(async () => {
      await page.keyboard.press('Tab');
      return press('card.html', 'More');
    })
    .toBe(null);
  await expect.poll(() => press('card.html', 'Debate')).toBe(null);
  await expect.poll(() => press('debate.html', 'Start the debate')).toBe(null);
  await expect.poll(() => press('debate.html', 'Finish now')).toBe(null);
  const text = (address: string) => () => firefox.evaluate(address, 'document.body.innerText');
  await expect.poll(text('debate.html')).toMatch(/Kept in the history.*Saltmarsh.*closed seven/s);
  await firefox.evaluate('debate.html', `void setTimeout(() => location.assign('history.html'))`);
  await expect.poll(text('history.html')).toMatch(/Saltmarsh.*Debate.*£84 million.*FALSE/s);
  await page.close();
});

test('a scan in a private window stores nothing', async () => {
  const stored = `indexedDB.databases().then((all) => Promise.all(all.map(({ name }) => new Promise((resolve) => {
    indexedDB.open(name).onsuccess = ({ target: { result } }) => {
      const store = result.transaction(result.objectStoreNames[0]).objectStore(result.objectStoreNames[0]);
      const keys = store.getAllKeys();
      store.getAll(IDBKeyRange.only('paid-calls')).onsuccess = ({ target }) => resolve([name, keys.result, String(target.result)].join());
    };
  })))).then((lines) => lines.sort())`;
  const before = await inSetup(stored);
  const calls = llm.requests.length;
  const earlier = await firefox.browser.pages();
  // It opens at the article: a navigation that crosses a new window's first load never returns.
  await firefox.inWindow(`new Promise((resolve) => {
    Services.obs.addObserver(function started(_, topic) {
      Services.obs.removeObserver(started, topic);
      resolve();
    }, 'browser-delayed-startup-finished');
    openWebLinkIn('${origin}/article?private', 'window', { private: true });
  })`);
  expect(await firefox.inWindow('PrivateBrowsingUtils.isWindowPrivate(window)')).toBe(true);
  const page = await vi.waitUntil(
    async () => (await firefox.browser.pages()).find((open) => !earlier.includes(open)),
    60_000,
  );
  await expect.poll(() => firefox.evaluate('?private', 'document.readyState')).toBe('complete');
  await firefox.chooseInMenu(page, MARGIN, 'Check this page');
  await expect.poll(() => marked(page, 'FALSE')).toEqual([BARRIER]);
  await firefox.inWindow('void setTimeout(() => close())');
  await expect.poll(() => page.isClosed()).toBe(true);
  expect(llm.requests.length).toBeGreaterThan(calls);
  expect(await inSetup(stored)).toEqual(before);
});

test('with no page of the extension open, a late answer still arrives', async () => {
  const page = await open('/article?late');
  await firefox.inWindow('SidebarController.hide()');
  await firefox.inWindow(
    `gBrowser.removeTabs(gBrowser.tabs.filter((tab) => tab.linkedBrowser.currentURI.schemeIs('moz-extension')))`,
  );
  await expect.poll(() => inSetup('true').catch(() => false)).toBe(false);
  // The lateness is what is tested: it outlasts the time after which Firefox ends an idle page.
  beforeAnswer = () => delay(IDLE_TIMEOUT_MS + 3000);
  await checkBridge(page);
  await expect.poll(() => marked(page, 'TRUE')).toEqual([BRIDGE]);
  expect(beforeAnswer).toBe(undefined);
});
