import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { serveModels, startMirror } from '../../../scripts/lib/mirror';
import { giveMemory, hoverCard, states } from '../../support/browser';
import { extension, hub, mirror } from './shared';

const CUT_AT = 20e6;
// Installing a model takes minutes on a busy machine.
const INSTALLING = { timeout: 400_000 };

describe('the first run', () => {
  let article: Page;
  let judge: 'cut' | 'held' = 'cut';
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const judgeOffsets: number[] = [];

  beforeAll(() => {
    hub.handler = async (request, response) => {
      if (request.method === 'GET' && /deberta.*safetensors/i.test(request.url!)) {
        const offset = Number(/\d+/.exec(request.headers.range ?? '0')![0]);
        judgeOffsets.push(offset);
        if (offset >= CUT_AT && judge === 'cut') return response.destroy();
        if (offset >= CUT_AT) await released;
      }
      return serveModels(request, response);
    };
  });

  afterAll(() => release());

  test('installing asks for no site, and the first screen says what is fetched and sent', async () => {
    const { home } = extension;
    expect((await home.evaluate(() => chrome.permissions.getAll())).origins).toEqual([]);
    expect(await home.locator('button.primary').textContent()).toMatch(/Download \d{3} MB/);
    expect(await home.locator('.lede kbd').textContent()).toContain('V');
    expect(await home.locator('.models .size').allTextContents()).toHaveLength(4);
    expect(await home.locator('.choice', { hasText: 'Wikipedia' }).textContent()).toMatch(/claim/);
    expect(await home.getByLabel('Web search').first().isVisible()).toBe(true);
    expect(await home.getByText('can also search the web, if you tick').isVisible()).toBe(true);
    expect(await home.locator('input:visible:not([type=checkbox], [type=radio])').count()).toBe(0);
  });

  test('the large judge is chosen where there is memory for it, and the button follows', async () => {
    expect(await extension.home.getByLabel('Light judge').isChecked()).toBe(true);
    expect(await extension.home.locator('.judges').textContent()).toContain('This device has less');

    const page = await extension.open('about:blank');
    await giveMemory(page, 8);
    await page.goto(extension.url('setup.html'));
    expect(await page.getByLabel('Large judge').isChecked()).toBe(true);
    expect(await page.locator('.judges .size').allTextContents()).toEqual(['879 MB', '378 MB']);
    await page.getByRole('button', { name: 'Download 1062 MB and start' }).waitFor();
    await page.getByLabel('Light judge').check();
    await page.getByRole('button', { name: 'Download 560 MB and start' }).waitFor();
    await page.close();
  });

  test('a check before the first run waits for it', async () => {
    const page = await extension.open(extension.articleUrl);
    await page.locator('#lead').selectText();
    await extension.rightClick(page);
    await expect.poll(() => states(page)).toEqual(['Check failed']);
    await expect
      .poll(() => extension.home.evaluate(async () => (await chrome.tabs.getCurrent())?.active))
      .toBe(true);
    await page.bringToFront();
    expect(await (await hoverCard(page)).textContent()).toContain('not set up yet');
    await page.close();
  });

  test('the demo takes only loopback addresses', async () => {
    const page = await extension.open(
      extension.url('setup.html?demo=https://site.invalid/&mirror=https://mirror.invalid/'),
    );
    expect(await page.getByLabel('Model mirror').inputValue()).toBe('');
    expect(await page.getByLabel('Add the sample library').isChecked()).toBe(false);
    await page.close();
  });

  test('a first start with no network says so, and keeps the settings', async () => {
    const gone = await startMirror();
    await gone.close();
    article = await extension.openDemo(gone.url);
    expect(await article.getByLabel('Wikipedia').isChecked()).toBe(false);
    await article.locator('button.primary').click();
    await article.waitForURL(extension.articleUrl);

    await extension.home.reload();
    expect(await extension.home.getByRole('alert').textContent()).toMatch(/download.*connection/is);
    expect(await extension.home.getByLabel('Add the sample library').isChecked()).toBe(true);
    await article.close();
  });

  test('a download that is cut fails the check, and is never UNCERTAIN', INSTALLING, async () => {
    article = await extension.openDemo(mirror.url);
    await article.locator('button.primary').click();
    await article.getByText('Cargo through').selectText();
    await extension.rightClick(article);
    await expect.poll(() => states(article), INSTALLING).toEqual(['Check failed', 'Check failed']);
    expect(await (await hoverCard(article)).textContent()).toMatch(
      /judge.*download|download.*judge/is,
    );
  });

  test(
    '"Try again" resumes it, with the nearest passages shown meanwhile',
    INSTALLING,
    async () => {
      judge = 'held';
      judgeOffsets.length = 0;
      const card = await hoverCard(article);
      await card.getByRole('button', { name: 'Try again' }).click();
      await card.getByText('Downloading the judge').waitFor();
      await card.locator('mark', { hasText: 'fell by 6% in 2025' }).waitFor();
      expect(await states(article)).toEqual(['Checking', 'Check failed']);

      release();
      await expect.poll(() => states(article), INSTALLING).toEqual(['TRUE', 'Check failed']);
      expect(judgeOffsets[0]).toBeGreaterThan(CUT_AT / 2);
    },
  );
});
