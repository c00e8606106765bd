import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { hoverCard, launchProfile, states } from '../../support/browser';
import { column, pdfOf, wordOf } from '../../support/files';
import { check, downloaded, extension, file, serveText } from './shared';

const LIGHTHOUSE = 'The Kessock lighthouse was built in 1874.';

const BATCH = [
  file(
    'lighthouse.pdf',
    pdfOf([
      column(72, 100, ['This survey covers the northern coast.']),
      column(72, 100, [LIGHTHOUSE]),
    ]),
  ),
  file('broken.pdf', '%PDF-1.4 and nothing more'),
  file('orchard.docx', wordOf('<w:p><w:r><w:t>The orchard has 412 pear trees.</w:t></w:r></w:p>')),
  file('ferries.csv', 'title,date,text\nFerries,01/02/2024,Osk has three ferries.'),
];

const titles = (page: Page) => page.locator('.rows a').allTextContents();

describe('the library', () => {
  let page: Page;
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).click();

  async function search(words: string): Promise<void> {
    await page.getByRole('searchbox').fill(words);
    await press('Search');
  }

  async function removeSelected(): Promise<void> {
    await press('Remove…');
    await press('Remove');
  }

  beforeAll(async () => {
    page = await extension.open(extension.url('library.html'));
  });

  afterAll(() => page.close());

  test('a broken file is named, the rest go in, and a doubtful date is asked about', async () => {
    await page.getByLabel('Into collection').fill('Coast');
    await page.getByLabel('Add files').setInputFiles(BATCH);
    await page.getByText('3 documents added · 1 could not be added').waitFor();
    expect(await page.getByRole('alert').first().textContent()).toMatch(/broken\.pdf is a damaged/);
    await press('Coast 3');
    await expect.poll(() => titles(page)).toEqual(['Ferries', 'lighthouse', 'orchard']);
    await press('Month first');
    await page.locator('.rows').getByText('2 January 2024').waitFor();
  });

  test('a search can be filtered, and opens the reader at the passage', async () => {
    await search('Kessock ferries');
    await page.getByLabel('Keywords only').check();
    await expect.poll(async () => (await titles(page)).sort()).toEqual(['Ferries', 'lighthouse']);
    await page.getByLabel('From', { exact: true }).fill('2024');
    await press('Search');
    await expect.poll(() => titles(page)).toEqual(['Ferries']);
    await page.getByLabel('From', { exact: true }).fill('');

    await page.getByLabel('Keywords only').uncheck();
    await search('fruit growing');
    await expect.poll(async () => (await titles(page))[0]).toBe('orchard');

    await search('Kessock');
    await expect.poll(async () => (await titles(page))[0]).toBe('lighthouse');
    const opened = extension.context.waitForEvent('page');
    await page.getByRole('link', { name: 'lighthouse' }).click();
    const reader = await opened;
    expect(await reader.locator('mark').last().textContent()).toContain(LIGHTHOUSE);
    expect(await reader.locator('header').textContent()).toMatch(/page \d of 2/);
    await reader.close();

    await search('zxqvbn plorf');
    await page.getByText('Nothing matches').waitFor();
    await search('ferries.csv');
    await expect.poll(() => titles(page)).toEqual(['Ferries']);
    await search('');
  });

  test('a document can be dated, and another file of its name is kept beside it', async () => {
    await page.getByLabel('Select orchard').check();
    await page.getByLabel('Date of publication').fill('2015');
    await press('Set date');
    await page.getByText('2015, as you dated it').waitFor();

    await page.getByLabel('Published').fill('2019');
    await page.getByLabel('Add files').setInputFiles(file('notes.txt', 'The pier is closed.'));
    await page.getByText('2019, as you dated it').waitFor();
    await page.getByLabel('Add files').setInputFiles(file('notes.txt', 'Otters eat fish.'));
    await press('Coast 5');
    await press('Remove the earlier…');
    await press('Remove the earlier');
    await page.getByText('2019, as you dated it').waitFor({ state: 'detached' });
    await page.getByLabel('Select notes').check();
    await removeSelected();
    await press('Coast 3');
  });

  test('an added file decides a right-click check', async () => {
    const article = await check(`<p>${LIGHTHOUSE}</p>`);
    await expect.poll(() => states(article)).toEqual(['TRUE']);
    expect(await (await hoverCard(article)).textContent()).toMatch(/lighthouse.*page 2/);
    await article.close();
  });

  test('an export brings back what was removed', async () => {
    await page.bringToFront();
    const exported = await downloaded(page, 'Export this collection');

    await page.getByLabel('Select orchard').check();
    await press('Remove…');
    await press('Keep');
    await page.getByLabel('Select lighthouse').check();
    await removeSelected();
    await expect.poll(() => titles(page)).toEqual(['Ferries']);

    await press('Dismiss');
    await page.getByLabel('Import an export').setInputFiles(file('Coast.jsonl', exported));
    await page.getByText('2 documents added · 1 already in the library').waitFor();
    await expect.poll(() => titles(page)).toEqual(['Ferries', 'lighthouse', 'orchard']);
  });

  test('the menu adds a page as it is shown, and an address is fetched', async () => {
    const article = await extension.openMade('<title>Tide tables</title><p></p>');
    await article.evaluate("document.querySelector('p').append('Spring tides reach 5 metres.')");
    await extension.rightClick(article, { menuItemId: 'add-page' });
    await page.getByText('3 documents added').waitFor();
    await article.close();
    await page.bringToFront();
    expect(extension.context.pages().filter((open) => open.url() === page.url())).toHaveLength(1);
    await press(/^All documents/);
    await page.getByLabel('Select Tide tables').check();
    await page.getByLabel('Move to collection').fill('Coast');
    await press('Move');
    await press('Coast 4');

    await press('Dismiss');
    await page.getByLabel('Web address').fill(await serveText('Neap tides reach 3 metres.'));
    await press('Add the address');
    await page.getByRole('button', { name: 'Coast 5' }).waitFor();
  });

  test('a collection that is emptied leaves the default choice', async () => {
    await page.getByRole('checkbox', { name: 'Coast' }).click();
    await page.getByText('Checks search only those ticked').waitFor();
    await page.reload();
    expect(await page.getByRole('checkbox', { name: 'Coast' }).isChecked()).toBe(true);
    await press('Coast 5');
    await page.getByRole('checkbox', { name: 'Select all' }).click();
    await removeSelected();
    await page.getByRole('button', { name: 'Coast' }).waitFor({ state: 'detached' });

    await page.getByLabel('Into collection').fill('Coast');
    await page.getByLabel('Add files').setInputFiles(file('note.txt', 'The pier is closed.'));
    await press('Coast 1');
    expect(await page.getByRole('checkbox', { name: 'Coast' }).isChecked()).toBe(false);
    await page.getByLabel('Select note').check();
    await removeSelected();
    await page.getByRole('button', { name: 'Coast' }).waitFor({ state: 'detached' });
  });
});

test('a browser that is killed while adding loses nothing, and goes on at its next start', async () => {
  const FILES = 60;
  const profile = mkdtempSync(join(tmpdir(), 'plumbline-profile-'));
  let browser: BrowserContext = await launchProfile(profile);
  onTestFinished(async () => {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  });
  const open = async (name: string): Promise<Page> => {
    const worker = browser.serviceWorkers()[0] ?? (await browser.waitForEvent('serviceworker'));
    const page = await browser.newPage();
    await page.goto(new URL(name, worker.url()).href);
    return page;
  };
  const session = await browser.browser()!.newBrowserCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');

  let page = await open('library.html');
  const notes = Array.from({ length: FILES }, (_, n) => file(`${n}.txt`, `Buoy ${n} is green.`));
  await page.getByLabel('Add files').setInputFiles(notes);
  await page.getByText('or drop them').waitFor();
  const acknowledged = parseInt(await page.getByText(/documents? added/).innerText());
  const closed = browser.waitForEvent('close');
  process.kill(processInfo.find(({ type }) => type === 'browser')!.id, 'SIGKILL');
  await closed;
  expect(acknowledged).toBeLessThan(FILES);

  browser = await launchProfile(profile);
  await expect
    .poll(() => browser.serviceWorkers()[0]?.evaluate(`chrome.offscreen.hasDocument()`))
    .toBe(true);
  page = await open('library.html');
  await page.getByRole('button', { name: `All documents ${FILES}` }).waitFor();
  const resumed = parseInt(await page.getByText(/documents? added/).innerText());
  expect(resumed).toBeLessThanOrEqual(FILES - acknowledged);
  await page.getByRole('button', { name: 'Next' }).click();
  await page.getByText('Page 2 of 2').waitFor();
});
