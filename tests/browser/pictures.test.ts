// Text recognition where it ships: in the extension of both browsers, and in the package.
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { serveModels, startMirror } from '../../scripts/lib/mirror';
import { root } from '../../scripts/lib/shell';
import { Extension, pressUnderMore } from '../support/browser';
import { Firefox } from '../support/firefox';
import { flat, NOTICE, picture, PIER, SCAN, scannedPdf } from '../support/pictures';
import { folder } from '../support/site';
import { expectAccessible } from './journey/axe';

const requests: string[] = [];
const [extension, site] = await Promise.all([
  Extension.launch(),
  startMirror((request, response) => {
    requests.push(request.url);
    const [, name] = /^\/(\w+\.png)$/.exec(request.url) ?? [];
    if (name) return response.writeHead(200, { 'content-type': 'image/png' }).end(picture(name));
    if (request.url === '/post')
      return response.writeHead(200, { 'content-type': 'text/html' }).end('<img src="notice.png">');
    const isPackage = request.url.startsWith('/browser/');
    return (isPackage ? folder(join(root, 'dist')) : serveModels)(request, response);
  }),
]);
afterAll(() => Promise.all([extension.close(), site.close()]));

const field = (panel: Page) => panel.getByLabel('Text to check');

test('the package loads text recognition for the first picture, from any origin', async () => {
  const page = await extension.open(extension.articleUrl);
  onTestFinished(() => page.close());
  const read = (name: string, bytes: Uint8Array) =>
    page.evaluate(`import('${site.url}/browser/index.js').then(async ({ createPlumbline }) => {
      const file = new File([new Uint8Array([${[...bytes].join()}])], '${name}');
      return JSON.stringify(await createPlumbline().read(file));
    })`);
  expect(await read('a.txt', Buffer.from(PIER))).toContain(PIER);
  expect(requests.join()).not.toContain('tesseract');
  expect(await read('a.pdf', scannedPdf([SCAN]))).toContain(PIER);
  expect(requests).toContain('/browser/tesseract.wasm');
});

test('a quote from a scan in the library opens on its place in the picture', async () => {
  await extension.saveSettings(async (home) => {
    await home.evaluate('chrome.permissions.request = async () => false; 0');
    await home.getByLabel('Wikipedia').uncheck();
    await home.locator('.advanced > summary').click();
    await home.getByLabel('Model mirror').fill(site.url);
  });
  const library = await extension.open(extension.url('library.html'));
  const buffer = Buffer.from(scannedPdf([SCAN]));
  await library
    .getByLabel('Add files')
    .setInputFiles({ name: 'scan.pdf', mimeType: 'application/pdf', buffer });
  await library.getByText('1 document added').waitFor();
  const panel = await extension.openPanel();
  onTestFinished(() => panel.close());
  await panel.getByRole('tab', { name: 'Text' }).click();
  await field(panel).fill(PIER);
  await panel.getByRole('button', { name: 'Check this text' }).click();
  await panel.getByText('read from a picture').first().waitFor({ state: 'attached' });
  const link = await panel.locator('a[href^="reader.html"]').first().getAttribute('href');
  const reader = await extension.open(extension.url(link));
  const [frame, whole] = [reader.locator('.quote-frame'), reader.locator('.picture img')];
  const [inner, outer] = [await frame.boundingBox(), await whole.boundingBox()];
  // The line stands 120 of the picture's 900 pixels of width down the page.
  expect((inner.y + inner.height / 2 - outer.y) / outer.width).toBeCloseTo(120 / 900, 1);
  await expectAccessible(reader);
});

test('a long scan shows its progress, and can be cancelled, on the desk and in a card', async () => {
  const buffer = Buffer.from(scannedPdf(Array(400).fill(SCAN)));
  const cancelIn = async (page: Page, picker: Locator) => {
    await picker.setInputFiles({ name: 'scan.pdf', mimeType: 'application/pdf', buffer });
    const progress = page.getByText(/Reading the scan: [1-9]\d* of 400 pages/);
    await progress.waitFor();
    await page.getByRole('button', { name: 'Cancel' }).click();
    await progress.waitFor({ state: 'detached' });
    expect(await page.getByRole('alert').count()).toBe(0);
  };
  const [desk, panel] = [
    await extension.open(extension.url('draft.html')),
    await extension.openPanel(),
  ];
  onTestFinished(async () => void (await Promise.all([desk.close(), panel.close()])));
  await desk.bringToFront();
  await cancelIn(desk, desk.getByLabel('Open a draft'));
  await cancelIn(desk, desk.getByLabel('Add files'));
  await panel.bringToFront();
  await panel.getByRole('tab', { name: 'Text' }).click();
  await field(panel).fill('The moon of Zed has 12 craters.');
  await panel.getByRole('button', { name: 'Check this text' }).click();
  await pressUnderMore(
    panel.locator('#checks .claim', { hasText: 'moon of Zed' }),
    'Check against…',
  );
  await cancelIn(panel, panel.locator('#checks [type=file]'));
});

test('a right-clicked picture is read, and checked as she corrects it', async () => {
  const panel = await extension.openPanel();
  onTestFinished(() => panel.close());
  const own = `data:image/png;base64,${picture('smudged.png').toString('base64')}`;
  const foreign = `${site.url}/notice.png`;
  const page = await extension.open(extension.articleUrl);
  await page.setContent(`<p>Words beside it.</p><img src="${foreign}"><img src="${own}">`);
  await extension.rightClick(page, { menuItemId: 'check-picture', srcUrl: foreign });
  await expect.poll(() => field(panel).inputValue().then(flat)).toBe(NOTICE);
  await extension.rightClick(page, { menuItemId: 'check-picture', srcUrl: own });
  await panel.getByText('Read with doubt').waitFor();
  await expectAccessible(panel);
  const corrected = 'The new pier at Osk cost £84 million to build.';
  await field(panel).fill(corrected);
  await panel.getByRole('button', { name: 'Check this text' }).click();
  await panel.locator('#checks').getByRole('heading', { name: corrected }).waitFor();
});

test('Firefox reads a picture from its own menu', async () => {
  const firefox = await Firefox.launch();
  onTestFinished(() => firefox.close());
  await firefox.openSetup();
  const page = await firefox.browser.newPage();
  await page.goto(`${site.url}/post`);
  await firefox.chooseInMenu(page, { x: 100, y: 100 }, 'Check text in this image');
  const typed = `chrome.extension.getViews().map((view) => view.document.querySelector('.paste textarea')?.value).join()`;
  await expect.poll(() => firefox.evaluate('setup.html', typed).then(flat)).toContain(NOTICE);
});
