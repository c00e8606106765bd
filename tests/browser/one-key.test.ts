// From a fresh profile to a cited verdict on this morning's news, with one key.
import type { Page } from 'playwright-core';
import { afterAll, expect, test } from 'vitest';
import { startMirror } from '../../scripts/lib/mirror';
import { Extension, hoverCard, states } from '../support/browser';
import { listenWith } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { MODEL_PROSE } from '../support/provider-search';
import { serveAccounts, TRAM_CLAIM, TRAM_QUOTE, tramAnswer } from '../support/tram-news';

const KEY = 'sk-ant-0123456789abcdef';
const NEWS = `<!doctype html><title>Trams return</title><article><h1>Trams return</h1><p>${TRAM_CLAIM}</p></article>`;
const OFFER = 'Search the web with this key';

const [extension, mirror, accounts] = await Promise.all([
  Extension.launch(),
  startMirror(),
  serveAccounts(),
]);
const { home } = extension;
let found = accounts.page;
const provider = await startLlmServer({ key: KEY, answer: tramAnswer, search: () => [found] });
const askedOfWiki: string[] = [];
const wiki = await listenWith(
  ({ url }) => (askedOfWiki.push(url), [200, { query: { search: [] } }]),
);

afterAll(() => Promise.all([extension, mirror, accounts, provider, wiki].map((it) => it.close())));

async function enterKey(name: string): Promise<void> {
  await home.getByLabel('Provider').selectOption(name);
  await home.getByText(/^Proxy/).click();
  await home.getByPlaceholder(new RegExp(`^https://api.${name}`)).fill(provider.url);
  await home.getByLabel('Key', { exact: true }).fill(KEY);
  await home.getByLabel('Model', { exact: true }).fill(LLM_MODEL);
}

const forgetResults = async () => {
  await home.bringToFront();
  await home.getByRole('button', { name: 'Forget recent results' }).click();
  await home.getByText('Forgotten').waitFor();
};

async function rightClick(html: string, selector = 'p'): Promise<Page> {
  const page = await extension.openMade(html);
  await page.locator(selector).selectText();
  await extension.rightClick(page);
  return page;
}

test('the first run offers web search beside the key, unticked, with its terms', async () => {
  expect(await home.getByLabel("Tavily's trial").isChecked()).toBe(false);
  await home.getByLabel('Wikipedia').uncheck();
  await enterKey('anthropic');
  expect(await home.getByLabel(OFFER).isChecked()).toBe(false);
  const offer = await home.locator('.choice', { hasText: OFFER }).textContent();
  expect(offer).toMatch(/are sent each claim.*costs about 1 cent/);
  await home.getByLabel(OFFER).check();
  await home.getByLabel('Skip the on-device judge').check();
  await home.locator('.advanced > summary').click();
  await home.getByLabel('Model mirror').fill(mirror.url);
  await home.locator('button.primary').click();
  await home.getByText('Plumbline is ready').waitFor({ timeout: 150_000 });
  await home.getByText('Model exam: passed').waitFor();
  expect(provider.requests.filter(({ query }) => query)).toEqual([]);

  await extension.saveSettings(async () => {
    await home.getByLabel(/^Wikipedia/).check();
    const form = home.locator('.source', { hasText: 'MediaWiki' });
    await form.getByText('Advanced').click();
    await form.getByLabel('Address').fill(`${wiki.origin}/api.php`);
    await home.evaluate('chrome.permissions.request = async () => false; 0');
  });
});

test('a sentence of the news gets a verdict, whose quote opens on the page that was found', async () => {
  const news = await rightClick(NEWS);
  await expect.poll(() => states(news)).toEqual(['TRUE']);
  expect(askedOfWiki).not.toEqual([]);
  const card = await hoverCard(news);
  expect(await card.locator('mark').first().textContent()).toBe(TRAM_QUOTE);
  const text = await card.textContent();
  expect(text).toMatch(/read \d+ \w+ 20\d\d/);
  expect(text).not.toMatch(new RegExp(`${MODEL_PROSE}|snippet|${KEY}`));

  const opened = extension.context.waitForEvent('page');
  await card.getByRole('link', { name: 'Open at the quote' }).first().click();
  const source = await opened;
  await source.waitForURL(`${accounts.page.url}**`);
  const isInView = (element: Element) => element.getBoundingClientRect().bottom <= innerHeight;
  await expect.poll(() => source.getByText(TRAM_QUOTE).evaluate(isInView)).toBe(true);

  await extension.saveSettings();
  await home.getByText(`Paid calls: ${provider.requests.length} of 500 today`).waitFor();
});

test('a snippet is labelled as one', async () => {
  found = { ...accounts.page, isWalled: true };
  await forgetResults();
  const news = await rightClick(NEWS);
  await expect.poll(() => states(news)).toEqual(['TRUE']);
  expect(await (await hoverCard(news)).textContent()).toContain('Search snippet.');
});

test('words in a field or an editor leave only after a yes, which can be kept for the site', async () => {
  await extension.saveSettings(forgetResults);
  const panel = await extension.openPanel();
  await panel.getByRole('tab', { name: 'Text' }).click();
  const press = (name: string) => panel.getByRole('button', { name }).click();
  const question = panel.getByText('may be unpublished');
  const sent = () => provider.requests.length + askedOfWiki.length;
  const [before, editor] = [sent(), `<div contenteditable><p>${TRAM_CLAIM}</p></div>`];

  await rightClick(`<textarea>${TRAM_CLAIM}</textarea>`, 'textarea');
  expect(await question.textContent()).toContain('Anthropic web search, Wikipedia and your LLM');
  await press('Do not send');
  await question.waitFor({ state: 'detached' });
  await rightClick(editor);
  await question.waitFor();
  expect(sent()).toBe(before);

  await press('Always send on');
  await expect.poll(sent).toBeGreaterThan(before);
  const again = await rightClick(editor);
  await expect.poll(() => states(again)).toEqual(['TRUE']);

  await extension.saveSettings(() => home.getByRole('button', { name: /^Remove http/ }).click());
  await rightClick(editor);
  await question.waitFor();
  await press('Do not send');
});

test('another provider is not switched on unasked, and its pages are read without cookies', async () => {
  await extension.saveSettings(async () => {
    await enterKey('openai');
    expect(await home.getByLabel(OFFER).isChecked()).toBe(false);
    await home.getByLabel(OFFER).check();
    await home.getByLabel(/^Wikipedia/).uncheck();
    await home.getByLabel('Local origins').fill(accounts.url);
  });
  const earlier = accounts.cookies.length;
  const news = await rightClick(NEWS);
  await expect.poll(() => states(news)).toEqual(['Check failed']);
  const card = await hoverCard(news);
  await card.getByRole('button', { name: 'Allow all sites and check again' }).waitFor();

  for (const sites of ['https://*/*', 'http://*/*']) await extension.consentTo(sites);
  await news.bringToFront();
  await (await hoverCard(news)).getByRole('button', { name: 'Allow all sites' }).click();
  await expect.poll(() => states(news)).toEqual(['TRUE']);
  expect(new Set(accounts.cookies.slice(earlier))).toEqual(new Set([undefined]));
});
