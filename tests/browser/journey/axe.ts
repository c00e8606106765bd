import axe from 'axe-core';
import type { Frame, Page } from 'playwright-core';
import { expect } from 'vitest';

/** As wide as a 640 px window at 200% zoom, and narrower than a phone. */
export const NARROW = { width: 320, height: 700 };

export async function expectAccessible(
  page: Page,
  frame: Frame = page.mainFrame(),
  schemes: ('light' | 'dark')[] = ['light', 'dark'],
): Promise<void> {
  await frame.evaluate(axe.source);
  for (const colorScheme of schemes) {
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

/** Wide and dark, then narrow and light: the colours do not depend on the width. */
export async function expectAccessibleAtAnyWidth(page: Page): Promise<void> {
  const usual = page.viewportSize()!;
  await expectAccessible(page, undefined, ['dark']);
  await page.setViewportSize(NARROW);
  await expectAccessible(page, undefined, ['light']);
  await page.setViewportSize(usual);
}
