import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import type { Listing } from '../../../pkg/core-types';
import { cardFrame, hoverCard, pressUnderMore, states } from '../../support/browser';
import { column, pdfOf } from '../../support/files';
import { BRIDGE, check, closePages, extension } from './shared';

const TURNOUT = 'Turnout in Dalby was 61% in 2018.';
const COUNT = 'Turnout in Dalby was 61% in 2018, the returning officer confirmed.';
const HOST = 'http://127.0.0.1/*';

const dated = (date: string) => `<meta property="article:published_time" content="${date}">`;
const PAGES: Record<string, string> = {
  '/count': `<title>The Dalby count</title><p>${COUNT}</p>`,
  '/county':
    '<title>County report</title><p>The Garrow fire destroyed 40 homes, the county reported.',
  '/state':
    '<title>State survey</title><p>The Garrow fire destroyed 12 homes, according to the state survey.',
  '/flood': `<title>Garrow flood</title>${dated('2021-06-30')}<p>The Garrow flood has killed 61 people so far.`,
  '/water':
    '<title>Estuary</title><p>A spokesman for the water company said that the Tell estuary is free of sewage.',
  '/paywalled': '<title>The Dalby Post</title><p>Subscribe to read on.</p>',
};

describe('the card', () => {
  const requests: { path: string; cookie?: string }[] = [];
  // It sends no CORS header, so nothing can be read from it without access to its host.
  const server = createServer(({ url: path = '', headers }, response) => {
    requests.push({ path, cookie: headers.cookie });
    if (path === '/moved') return response.writeHead(302, { location: '/count.pdf' }).end();
    if (path === '/astray')
      return response.writeHead(302, { location: extension.articleUrl }).end();
    if (path === '/count.pdf') {
      response.writeHead(200, { 'content-type': 'application/pdf' });
      return response.end(pdfOf([column(72, 100, [COUNT])]));
    }
    response.writeHead(PAGES[path] ? 200 : 404, { 'content-type': 'text/html' }).end(PAGES[path]);
  });
  let site: string;

  const cite = (path: string) => `<sup><a href="${site}${path}">1</a></sup>`;
  const press = (card: Locator, name: string) =>
    card.getByRole('button', { name, exact: true }).click();

  async function cardOf(page: Page, state: string): Promise<Locator> {
    await expect.poll(() => states(page)).not.toEqual([]);
    await expect.poll(() => states(page)).not.toContain('Checking');
    const card = await hoverCard(page);
    expect(await states(page), await card.innerText()).toEqual([state]);
    return card;
  }

  async function follow(link: Locator): Promise<Page> {
    const [opened] = await Promise.all([extension.context.waitForEvent('page'), link.click()]);
    return opened;
  }

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    site = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    await extension.context.addCookies([{ name: 'session', value: '1', url: site }]);
    await extension.saveSettings(async (setup) => {
      const field = setup.getByLabel('Local origins');
      await field.evaluate((input) => input.closest('details')?.setAttribute('open', ''));
      await field.fill(site);
    });
  });

  beforeEach(closePages);

  afterAll(async () => {
    await extension.home.evaluate((host) => chrome.permissions.remove({ origins: [host] }), HOST);
    await extension.context.clearCookies();
    server.close().closeAllConnections();
  });

  test('names a link that it may not read, and reads it once its host is allowed', async () => {
    const page = await check(
      `<p>Turnout in Dalby <a href="${site}/count">was 61%</a> in 2018.</p>`,
    );
    const card = await cardOf(page, 'UNCERTAIN');
    await card.getByText(`The link ${site}/count was not read`).waitFor();

    await extension.consentTo(HOST);
    await press(card, 'Allow 127.0.0.1 and check again');
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    const link = await card.getByRole('link', { name: 'Open at the quote' }).getAttribute('href');
    expect(link).toContain(`${site}/count#:~:text=Turnout`);
    expect(requests.filter(({ cookie }) => cookie)).toEqual([]);
  });

  test('a footnote leads through a redirect to a PDF, but not to another local origin', async () => {
    const page = await check(`<p>${TURNOUT}${cite('/moved')}${cite('/astray')}</p>`);
    const card = await cardOf(page, 'TRUE');
    expect(await card.locator('.evidence').textContent()).toMatch(/page 1.*returning officer/);
    expect(await card.getByRole('alert').textContent()).toMatch(/redirects.*local or private/);
  });

  test('checks against an address, a file and a signed-in tab', async () => {
    const tab = await extension.open(`${site}/paywalled`);
    await tab.locator('p').evaluate((p, text) => (p.textContent = text), COUNT);
    const page = await check(`<p>${TURNOUT}</p>`);
    const card = await cardOf(page, 'UNCERTAIN');

    await pressUnderMore(card, 'Check against…');
    await card.getByLabel('A web page or PDF').fill(`${site}/gone`);
    await page.keyboard.press('Enter');
    expect(await card.getByRole('alert').textContent()).toContain('dead link');
    expect(await states(page)).toEqual(['UNCERTAIN']);
    await card.getByLabel('A web page or PDF').fill(`${site}/count`);
    await page.keyboard.press('Enter');
    await card.getByText('against “The Dalby count” only').waitFor();
    await expect.poll(() => states(page)).toEqual(['TRUE']);

    await pressUnderMore(card, 'Check against…');
    const buffer = Buffer.from(pdfOf([column(72, 100, [COUNT.replace('61', '44')])]));
    await card
      .locator('[type=file]')
      .setInputFiles({ name: 'recount.pdf', mimeType: 'application/pdf', buffer });
    await expect.poll(() => states(page)).toEqual(['FALSE']);
    const reader = await follow(card.getByRole('link', { name: 'Open at the quote' }));
    expect(await reader.locator('mark').textContent()).toContain('was 44% in 2018');

    await page.bringToFront();
    await pressUnderMore(card, 'Check against…');
    await card.getByRole('button', { name: 'The Dalby Post' }).click();
    await card.getByText('against “The Dalby Post” only').waitFor();
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    const copy = await follow(card.getByRole('link', { name: 'Open at the quote' }));
    expect(await copy.locator('mark').textContent()).toBe(COUNT);
  });

  test('a claim edited by keyboard gets its verdict in the card, and none on the page', async () => {
    const page = await check('<p>The Ammer flood barrier cost £84 million to build.</p>');
    const card = await cardOf(page, 'FALSE');
    expect(await card.locator('.correction').textContent()).toMatch(/evidence says.*£48 million/);
    await pressUnderMore(card, 'Edit');
    for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'ControlOrMeta+A'])
      await page.keyboard.press(key);
    await page.keyboard.insertText('The Ammer flood barrier cost £48 million to build.');
    await card.getByRole('button', { name: 'Check again', exact: true }).press('Enter');
    await expect.poll(() => states(page)).toEqual(['Edited']);
    expect(await card.textContent()).toMatch(/^TRUE.*£48 million.*Edited.*£84 million/);
    expect(await cardFrame(page).locator('.claim:focus').count()).toBe(1);

    await pressUnderMore(card, 'Edit');
    await press(card, 'Put back the page’s claim');
    await press(card, 'Check again');
    await expect.poll(() => states(page)).toEqual(['FALSE']);
  });

  test('a claim is read as of its page’s date, which can be changed', async () => {
    const claim = 'The Garrow flood has killed 14 people so far.';
    const page = await check(`${dated('2021-03-02')}<p>${claim}${cite('/flood')}</p>`);
    const card = await cardOf(page, 'UNCERTAIN');
    expect(await card.textContent()).toMatch(/Changed since.*As of 2 March 2021.*Next step/);
    await pressUnderMore(card, 'Edit');
    await card.getByLabel('As of').fill('2021-06-30');
    await press(card, 'Check again');
    await expect.poll(() => states(page)).toEqual(['FALSE']);
    expect(await card.textContent()).toContain('As of 30 June 2021');
  });

  test('a kept result shows its age, is checked again, and unfolds its trail', async () => {
    const page = await check(`<p>${BRIDGE}</p>`);
    expect(await (await cardOf(page, 'TRUE')).textContent()).not.toContain(' ago');
    await page.reload();
    await page.mouse.move(900, 600);
    await page.locator('p').selectText();
    await extension.rightClick(page);
    const card = await cardOf(page, 'TRUE');
    expect(await card.locator('footer').textContent()).toMatch(/Checked .*minutes? ago/);
    await press(card, 'Check again');
    await card.locator('footer').waitFor({ state: 'detached' });
    await card.getByRole('button', { name: 'More' }).waitFor();
    const controls = await card.locator('a, button, summary').allTextContents();
    expect([...new Set(controls)]).toEqual(['Open at the quote', 'Copy', 'More']);
    expect(await card.textContent()).not.toMatch(/weight|unknown|Decided by/i);

    expect(await card.locator('.trail').count()).toBe(0);
    await pressUnderMore(card, 'How this was checked');
    const trail = card.locator('.trail');
    expect(await trail.textContent()).toMatch(
      /Decided by.*judge.*Queries.*Saltmarsh.*Sources searched.*library.*Weight.*Passages set aside/i,
    );
    expect(await trail.getByRole('img', { name: 'Passed' }).count()).toBe(5);
  });

  test('searches only the collections that are ticked', async () => {
    const library = await extension.open(extension.url('library.html'));
    const ask = (method: string, input: unknown) =>
      library.evaluate(
        (question) =>
          new Promise<{ output: Listing }>((resolve) => {
            const port = chrome.runtime.connect();
            port.onMessage.addListener(resolve);
            port.postMessage(question);
          }),
        { id: 1, method, input },
      );
    const { documents } = (await ask('list_documents', {})).output;
    const { id, collection } = documents.find(({ id }) => id === 'sample/census')!;
    await ask('move_documents', { ids: [id], collection: 'Census' });

    const page = await check(`<p>${BRIDGE}</p>`);
    const card = await cardOf(page, 'TRUE');
    await pressUnderMore(card, 'Edit');
    await card.getByRole('checkbox', { name: 'Census' }).check();
    await press(card, 'Check again');
    await expect.poll(() => states(page)).toEqual(['UNCERTAIN']);
    expect(await card.textContent()).toContain('library: Census');
    await ask('move_documents', { ids: [id], collection });
  });

  test('that something was said is not that it is so', async () => {
    const claim = 'The water company said the Tell estuary is free of sewage.';
    const card = await cardOf(await check(`<p>${claim}${cite('/water')}</p>`), 'TRUE · was said');
    expect(await card.textContent()).toMatch(/^TRUE · was said.*not on whether it is so/);
  });

  test('conflicting sources stand side by side', async () => {
    const claim = 'The Garrow fire destroyed 40 homes.';
    const page = await check(`<p>${claim}${cite('/county')}${cite('/state')}</p>`);
    const card = await cardOf(page, 'UNCERTAIN');
    expect(await card.locator('.standing').textContent()).toBe('Sources conflict');
    const left = (await card.locator('.sides mark', { hasText: '40 homes' }).boundingBox())!;
    const right = (await card.locator('.sides mark', { hasText: '12 homes' }).boundingBox())!;
    expect(right.x).toBeGreaterThan(left.x + left.width);
  });
});
