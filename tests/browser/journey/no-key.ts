import { beforeEach, describe, expect, test } from 'vitest';
import { badges, cardFrame, hoverCard, isCardOpen, states } from '../../support/browser';
import { BRIDGE, check, closePages, expectThreeVerdicts, extension } from './shared';

describe('with no key', () => {
  beforeEach(closePages);

  test('three sentences get TRUE, FALSE and UNCERTAIN, with their quotes', async () => {
    expect(await expectThreeVerdicts()).toContain('on-device judge');
  });

  test('the pointer travels into the card, whose link opens the source at the quote', async () => {
    const page = await check(`<p>${BRIDGE}</p>`);
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    const link = (await hoverCard(page)).getByRole('link', { name: 'Open at the quote' });
    const { x, y } = (await link.boundingBox())!;
    await page.mouse.move(x + 5, y + 5, { steps: 8 });
    await page.mouse.move(1000, 700, { steps: 2 });
    await expect.poll(() => isCardOpen(page)).toBe(false);

    await hoverCard(page);
    const [reader] = await Promise.all([extension.context.waitForEvent('page'), link.click()]);
    expect(await reader.locator('mark').textContent()).toContain('traffic in June 1932');
    expect(await reader.locator('article').textContent()).toContain('Tolls were abolished');
  });

  test('by keyboard: the shortcut checks, Enter enters the card and Escape returns', async () => {
    const page = await extension.openMade(`<p>${BRIDGE}</p>`);
    await page.locator('p').selectText();
    await extension.pressShortcut(page);
    await expect
      .poll(() => badges(page))
      .toMatchObject([{ name: `TRUE · your library: ${BRIDGE}`, isFocused: true }]);
    await page.keyboard.press('Enter');
    await cardFrame(page).getByRole('link').waitFor();
    await page.keyboard.press('Tab');
    await cardFrame(page).locator('a:focus').waitFor();
    await page.keyboard.press('Escape');
    await expect.poll(() => isCardOpen(page)).toBe(false);
    expect(await badges(page)).toMatchObject([{ isFocused: true }]);
  });

  test('a strict page is marked, and cannot read the card', async () => {
    const policy = "default-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
    const page = await check(`<p>${BRIDGE}</p>`, { 'content-security-policy': policy });
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    expect(await (await hoverCard(page)).textContent()).toContain('Oyelaran');
    expect(await page.evaluate("window.find('Oyelaran', false, false, true, false, true)")).toBe(
      false,
    );
  });

  test('a card may ask for its claim and nothing more, and a page cannot frame one', async () => {
    const page = await check(`<p>${BRIDGE}</p>`);
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    await hoverCard(page);
    const ask = (method: string, input: string) =>
      cardFrame(page).evaluate(
        (question) =>
          new Promise((resolve) => {
            const port = chrome.runtime.connect();
            port.onMessage.addListener(resolve);
            port.postMessage(question);
          }),
        { id: 1, method, input },
      );
    expect(await ask('get_document', 'sample/census')).toHaveProperty('failure');
    expect(await ask('watch_claim', crypto.randomUUID())).toHaveProperty('failure');
    const fetchCard = (url: string) =>
      fetch(url).then(
        () => 'loaded',
        () => 'refused',
      );
    expect(await page.evaluate(fetchCard, extension.url('card.html'))).toBe('refused');
  });

  test('a selection in a frame is marked there', async () => {
    const page = await extension.openMade(
      `<iframe width=800 height=600 src="article.html"></iframe>`,
    );
    const frame = page.frames()[1]!;
    await frame.getByText('Cargo through').click({ clickCount: 3 });
    await extension.pressShortcut(page);
    await frame.waitForFunction(() => CSS.highlights.get('plumbline-TRUE')?.size);
    expect(await page.locator('plumbline-marks').count()).toBe(0);
  });

  test('a selection in a text field gets its result in the side panel', async () => {
    const page = await extension.openMade(`<textarea>${BRIDGE}</textarea>`);
    await page.locator('textarea').selectText();
    await extension.rightClick(page);
    await expect.poll(() => extension.panelText()).toMatch(/^TRUE.*June 1932/);
  });

  test('so does one in a PDF', async () => {
    const printed = await extension.openMade(
      '<p>The Ammer flood barrier cost £84 million to build.',
    );
    const selectionText = await printed.locator('p').innerText();
    const page = await extension.openMade(await printed.pdf(), {
      'content-type': 'application/pdf',
    });
    await extension.rightClick(page, { selectionText });
    await expect.poll(() => extension.panelText()).toMatch(/^FALSE.*£48 million/);
  });

  test('an empty selection and a huge one say what is wrong', async () => {
    await extension.pressShortcut(await extension.openMade('<p>Nothing is selected.</p>'));
    await expect.poll(() => extension.panelText()).toMatch(/^Check failed.*Select a sentence/);

    const page = await check(`<p>${`${BRIDGE} `.repeat(12_000)}</p>`);
    await expect.poll(() => states(page)).toEqual(['Check failed']);
    const card = await hoverCard(page);
    expect(await card.getByRole('alert').textContent()).toMatch(/characters/);
    // A verdict on the few words that the card shows would be marked on them all.
    expect(await card.getByRole('button').count()).toBe(0);
  });
});
