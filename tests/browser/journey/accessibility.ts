import { afterAll, describe, expect, test } from 'vitest';
import { badges, cardFrame, hoverCard, pressUnderMore, states } from '../../support/browser';
import { expectAccessible, NARROW } from './axe';
import { checkPage, closePages, extension, press, progress } from './shared';

describe('axe-core finds no violation, and nothing scrolls sideways,', () => {
  afterAll(closePages);

  test('in the side panel and the card', async () => {
    const page = await extension.open(extension.articleUrl);
    await page.setViewportSize({ width: 375, height: 760 });
    const panel = await extension.openPanel();
    await panel.setViewportSize(NARROW);
    await press(panel, 'Check this page');
    await panel.getByRole('alert').waitFor();
    await expectAccessible(panel);

    await checkPage(page);
    await expect.poll(() => progress(panel)).toMatch(/^\d claims$/);
    await press(panel, /£84 million/);
    await pressUnderMore(panel.locator('.claim:visible'), 'How this was checked');
    await expectAccessible(panel);
    await panel.getByRole('tab', { name: 'Text' }).click();
    await expectAccessible(panel);

    await expect.poll(() => states(page)).toContain('FALSE');
    const card = await hoverCard(page, (await states(page)).indexOf('FALSE'));
    await pressUnderMore(card, 'Edit');
    await expectAccessible(page, cardFrame(page));
  });

  test('in a card that a finger opened', async () => {
    const page = await extension.open(extension.articleUrl);
    await checkPage(page);
    await expect.poll(() => states(page)).toContain('TRUE');
    const { x, y } = (await badges(page))[0]!;
    const session = await extension.context.newCDPSession(page);
    await session.send('Emulation.setTouchEmulationEnabled', { enabled: true });
    await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
    await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await expect.poll(() => cardFrame(page)).toBeDefined();
    await pressUnderMore(cardFrame(page).locator('.claim'), 'Check against…');
    await expectAccessible(page, cardFrame(page));
  });

  test.each([
    ['setup.html', 'Automatic scans'],
    ['library.html', 'Sample library'],
    ['reader.html?id=sample/census&start=0&end=40', 'Library'],
  ])('in %s', async (path, words) => {
    const page = await extension.open(extension.url(path));
    await page.setViewportSize(NARROW);
    await page.getByText(words).first().waitFor();
    await page.locator('h1').waitFor();
    await page.evaluate(() =>
      document.querySelectorAll('details').forEach((part) => (part.open = true)),
    );
    await expectAccessible(page);
  });
});
