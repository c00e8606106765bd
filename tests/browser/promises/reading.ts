import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { badges, hoverCard, pressUnderMore, states } from '../../support/browser';
import {
  addToLibrary,
  article,
  BARRIER,
  BRIDGE,
  check,
  extension,
  holdLlm,
  home,
  llm,
  opened,
  papers,
  press,
  serve,
  site,
} from './shared';

const HOST = 'http://127.0.0.1/*';
const FERRY = 'The Dalby ferry carried 40,000 passengers in 2018.';

const checkPage = (page: Page) => extension.rightClick(page, { menuItemId: 'check-page' });
const counts = (panel: Page) => panel.locator('.groups:visible').innerText();

describe('reading a page', () => {
  test('a FALSE card shows its verdict, reason and quote at once', async () => {
    const page = await extension.open(extension.articleUrl);
    await page.locator('#lead').selectText();
    await extension.rightClick(page);
    await expect.poll(() => states(page)).toEqual(['TRUE', 'FALSE', 'UNCERTAIN']);
    const card = await hoverCard(page, 1);
    const isUncovered = (element: Element) =>
      [...element.getClientRects()].every(({ x, bottom }) =>
        element.contains(document.elementFromPoint(x + 2, bottom - 3)),
      );
    for (const part of ['.badge', '.reason', '.evidence mark'])
      await expect.poll(() => card.locator(part).first().evaluate(isUncovered)).toBe(true);
  });

  test('a tick with no room stands over its own words, and does not open the next sentence', async () => {
    const page = await check(article(`Was it so? ${BRIDGE} ${BARRIER}`));
    await expect.poll(() => states(page)).toEqual(['Not checkable', 'TRUE', 'FALSE']);
    const end = await page.evaluate(
      () => [...CSS.highlights.get('plumbline-TRUE')][0].getBoundingClientRect().right,
    );
    expect((await badges(page))[1].x).toBeLessThan(end - 4);
  });

  test('a page is checked again, a row finds its words, and the reader follows a new edition', async () => {
    const panel = await extension.openPanel();
    const page = await extension.openMade(
      article(`<span style="display: block; margin-top: 2000px">${FERRY}</span>`),
    );
    await checkPage(page);
    await expect.poll(() => counts(panel)).toMatch(/Nothing found|UNCERTAIN/);
    await addToLibrary('ferry.txt', `## Crossings of the year\n\n${FERRY}`);
    await checkPage(page);
    await expect.poll(() => counts(panel)).toMatch(/TRUE/);

    await page
      .locator('span')
      .evaluate(({ firstChild: words }) => getSelection().setBaseAndExtent(words, 4, words, 40));
    await extension.rightClick(page);
    await expect
      .poll(async () => (await badges(page)).map(({ name }) => name).join())
      .toMatch(/: Dalby ferry/);
    await page.evaluate(() => scrollTo(0, 0));
    await press(panel, /Dalby ferry carried 40,000 passengers in 2018/);
    await page.waitForFunction(() => scrollY > 1000);

    const link = await panel
      .getByRole('link', { name: 'Open at the quote' })
      .first()
      .getAttribute('href');
    expect(link).not.toContain('Dalby');
    await addToLibrary(
      'ferry.txt',
      `A foreword to the second edition.\n\n## Crossings of the year\n\n${FERRY}`,
    );
    const reader = await extension.open(extension.url(link));
    expect(await reader.locator('mark').textContent()).toBe(FERRY);
    expect(await reader.getByRole('note').textContent()).toContain('has changed');
    await addToLibrary(
      'ferry.txt',
      'A foreword to the second edition.\n\n## Crossings of the year\n\nThe count is withdrawn.',
    );
    await reader.reload();
    expect(await reader.getByRole('alert').textContent()).toContain('no longer has the quote');
    expect(await reader.locator('mark').count()).toBe(0);

    await page.bringToFront();
    await press(panel, 'Check again, all claims');
    await expect.poll(() => counts(panel)).toMatch(/Nothing found|UNCERTAIN/);
  });

  test('a search result shows a heading without its marks', async () => {
    await addToLibrary('orchard.md', '## Pears\n\nThe orchard grows quinces.');
    const page = await extension.open(extension.url('library.html'));
    await page.getByRole('searchbox').fill('pears quinces');
    await press(page, 'Search');
    expect(await page.locator('.rows blockquote').first().innerText()).toMatch(
      /^Pears\s+The orchard/,
    );
  });

  test('a check says what it waits for, is cancelled and taken up again, and refuses a blank claim', async () => {
    const release = holdLlm('"claim":"The Saltmarsh');
    onTestFinished(release);
    const page = await check(article(BRIDGE));
    await expect.poll(() => states(page)).toEqual(['Checking']);
    const card = await hoverCard(page);
    await card.getByText('Waiting for your LLM').waitFor();
    await press(card, 'Cancel');
    await expect.poll(() => states(page)).toEqual(['Not checked yet']);
    release();
    await press(card, 'Check it now');
    await expect.poll(() => states(page)).toEqual(['TRUE']);

    await pressUnderMore(card, 'Edit');
    await card.getByLabel('Claim').fill('   ');
    await press(card, 'Check again');
    expect(await card.getByRole('alert').textContent()).toContain('The claim is empty');
    expect(await states(page)).toEqual(['TRUE']);
  });

  test('a tab is read as it is shown, and the list of tabs follows the browser', async () => {
    await extension.consentTo(HOST);
    const page = await check(article(FERRY));
    await expect.poll(() => states(page)).toEqual(['UNCERTAIN']);
    await home.reload();
    await home.evaluate((host) => chrome.permissions.request({ origins: [host] }), HOST);
    await page.bringToFront();
    const card = await hoverCard(page);
    await pressUnderMore(card, 'Check against…');
    const unseen = [
      'display: none',
      'opacity: 0',
      'color: #fff',
      'font-size: 0',
      'text-decoration: line-through',
      'position: absolute; left: -999em',
      'height: 0; overflow: hidden',
    ];
    await extension.open(
      serve(
        '/count.html',
        'text/html',
        `<title>The count</title>
        <style>${unseen.map((rule, n) => `.c${n} { ${rule} }`).join('')}</style>
        <article><p>The harbour master has published the count of ferry passengers.</p>
        ${unseen.map((_, n) => `<p class="c${n}">Unseen words about the ferry, number ${n}.</p>`).join('')}
        <div><template shadowrootmode="open"><p>${FERRY}</p></template></div>
        <iframe srcdoc="<p>Fares were frozen in a frame.</p>"></iframe>
        <table><tr><td></td><th>Crossings</th></tr><tr><th>Winter</th><td>212</td></tr></table></article>
        <section id="comments"><p>Unseen, since a reader wrote it.</p></section>`,
      ),
    );
    await page.bringToFront();
    await press(card, /^The count/);
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    const reader = await opened(() =>
      card.getByRole('link', { name: 'Open at the quote' }).click(),
    );
    const text = await reader.locator('.document').innerText();
    expect(text).toMatch(/harbour master.*40,000.*frozen in a frame.*Winter.*Crossings.*212/s);
    expect(text).not.toContain('Unseen');
  });

  test('an automatic scan leaves the library out, and one that is asked for uses it', async () => {
    const panel = await extension.openPanel();
    const page = await extension.openMade(article(BRIDGE, BARRIER));
    await extension.pressToolbar(page);
    const always = panel.getByLabel('Always check pages on');
    await always.click();
    await panel.getByText('None of your sources is one that an automatic scan may use').waitFor();
    expect(await states(page)).toEqual([]);

    await extension.saveSettings(async () => {
      await home.getByLabel(/^Europe PMC/).check();
      const form = home.locator('.source').first();
      await form.getByText('Advanced').click();
      await form.getByLabel('Address').fill(papers.origin);
    });
    llm.requests.length = 0;
    await page.bringToFront();
    await page.reload();
    await expect.poll(() => counts(panel)).toMatch(/Nothing found\s2/);
    expect(llm.requests).toEqual([]);
    await press(panel, 'Check again with them');
    await expect.poll(() => states(page)).toEqual(['TRUE', 'FALSE']);
    await always.click();
    await extension.saveSettings(() => home.getByLabel(/^Europe PMC/).uncheck());
  });

  test('a link that was not read names the cause in its row, and is tried again', async () => {
    await extension.saveSettings(async () => {
      await home.getByLabel('Local origins').fill(`${site.url} wiki`);
      await home.locator('button.primary').click();
      expect(await home.getByRole('alert').textContent()).toContain(
        'Number 2 of the local origins',
      );
      await home.getByLabel('Local origins').fill(site.url);
    });
    const panel = await extension.openPanel();
    const busy = serve('/busy', 'text/html', '', 503);
    const page = await extension.openMade(
      article(
        `The Dalby school <a href="${busy}">closed</a> for repairs in 2011.`,
        `Read <a href="${busy}">more</a>.`,
      ),
    );
    await extension.rightClick(page, { menuItemId: 'audit-links' });
    await panel.locator('.found-cause', { hasText: 'status 503' }).waitFor();
    serve('/busy', 'text/html', '<title>Page not found</title><p>Try the search.</p>');
    await press(panel, 'Retry failed');
    await expect.poll(() => states(page)).toEqual(['Dead link']);
  });
});
