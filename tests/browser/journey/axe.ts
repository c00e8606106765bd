import axe from 'axe-core';
import type { Frame, Page } from 'playwright-core';
import { expect } from 'vitest';

/** As wide as a 640 px window at 200% zoom, and narrower than a phone. */
export const NARROW = { width: 320, height: 700 };

export async function expectAccessible(page: Page, frame: Frame = page.mainFrame()): Promise<void> {
  await frame.evaluate(axe.source);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await frame.waitForFunction(
      (scheme) => matchMedia(`(prefers-color-scheme: ${scheme})`).matches,
      colorScheme,
    );
    const found = await frame.evaluate(`
      axe.run({ resultTypes: ['violations'], preload: false, rules: { 'target-size': { enabled: true } } })
        .then(({ violations }) => violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => id + ' ' + html)))`);
    expect.soft(found, `${frame.url()}, ${colorScheme}`).toEqual([]);
  }
  const overflow = 'document.documentElement.scrollWidth - document.documentElement.clientWidth';
  expect.soft(await frame.evaluate(overflow), frame.url()).toBe(0);
}

/** Wide, and then narrow. */
export async function expectAccessibleAtAnyWidth(page: Page): Promise<void> {
  const usual = page.viewportSize()!;
  await expectAccessible(page);
  await page.setViewportSize(NARROW);
  await expectAccessible(page);
  await page.setViewportSize(usual);
}
