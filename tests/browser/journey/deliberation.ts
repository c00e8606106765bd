import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { hoverCard, pressUnderMore, states } from '../../support/browser';
import { LLM_MODEL, type LlmServer, startLlmServer } from '../../support/llm-server';
import {
  playDeliberation,
  SAMPLE_MOTION,
  SAMPLE_QUESTION,
} from '../../support/scripted-deliberation';
import { expectAccessibleAtAnyWidth } from './axe';
import { BARRIER, check, closePages, extension, file, fillInLlm, press, serveText } from './shared';

const KEY = 'sk-speakers-0123456789abcdef';

const report = (page: Page) => page.locator('article.report');

async function titles(path: string, selector: string): Promise<string[]> {
  const page = await extension.open(extension.url(path));
  await page.locator(`${selector}, .empty`).first().waitFor();
  const found = await page.locator(selector).allTextContents();
  await page.close();
  return found;
}

const kept = () => titles('history.html', '.rows li');
const traced = () => titles('traces.html', '.traced');

describe('with no key, a debate and a panel', () => {
  beforeEach(closePages);

  test('start from a card, quote the evidence, and are kept', async () => {
    const page = await check(`<p>${BARRIER}</p>`);
    await expect.poll(() => states(page)).toEqual(['FALSE']);
    const opened = extension.context.waitForEvent('page');
    await pressUnderMore(await hoverCard(page), 'Debate');
    const tab = await opened;
    expect(await tab.getByLabel('Statement').inputValue()).toBe(BARRIER);
    expect(tab.url()).not.toContain('Ammer');
    await tab.getByText('No LLM calls').waitFor();
    await expectAccessibleAtAnyWidth(tab);
    await tab.getByLabel('Pause to add evidence').selectOption('Never');
    await press(tab, 'Start the debate');
    expect(await report(tab).textContent()).toMatch(/quotation only.*£48 million/is);
    expect((await kept())[0]).toMatch(/£84 million.*Debate$/);
  });

  test('store nothing for a private window', async () => {
    const before = [await kept(), await traced()];
    const tab = await extension.open(extension.url('debate.html?kind=panel&private'));
    await tab.getByRole('textbox', { name: 'Question' }).fill(SAMPLE_QUESTION);
    await press(tab, 'Ask the panel');
    expect(await report(tab).textContent()).toContain('£48 million');
    await press(tab, 'Copy');
    await tab.getByText('Copied.').waitFor();
    expect([await kept(), await traced()]).toEqual(before);
  });
});

describe('with an LLM', () => {
  let llm: LlmServer;
  const modelsAsked = (field: string) =>
    llm.requests
      .filter(({ question }) => question?.schema?.required?.[0] === field)
      .map(({ body }) => JSON.parse(body).model);

  async function pausedDebate(motion: string): Promise<Page> {
    const tab = await extension.open(extension.url('debate.html'));
    await tab.getByLabel('Statement').fill(motion);
    await tab.getByLabel('Pause to add evidence').selectOption('After each round');
    await tab.getByText(/About \d+ LLM calls/).waitFor();
    expect(llm.requests).toEqual([]);
    await press(tab, 'Start the debate');
    await tab.getByRole('group', { name: 'Between rounds' }).waitFor();
    return tab;
  }

  beforeAll(async () => {
    llm = await startLlmServer({ key: KEY, answer: playDeliberation() });
    await extension.saveSettings(async (setup) => {
      await fillInLlm(setup, llm.url);
      await setup.getByLabel(/^Key/).fill(KEY);
      await setup.getByLabel('Auditing model').fill('stronger');
    });
    await extension.home.getByText('Model exam: passed').waitFor();
  });

  beforeEach(async () => {
    await closePages();
    llm.requests.length = 0;
  });

  afterAll(async () => {
    await closePages();
    await extension.saveSettings((setup) => setup.getByLabel('Provider').selectOption(''));
    await llm.close();
  });

  test('a debate is estimated, streams, takes evidence between rounds, and is judged', async () => {
    const tab = await pausedDebate(SAMPLE_MOTION);
    expect(await tab.locator('.report').textContent()).toContain('closed seven times');
    const upkeep = file('Upkeep.txt', 'The Ammer flood barrier costs £2 million a year to run.');
    await tab.getByLabel('Add files').setInputFiles(upkeep);
    await tab.getByRole('group', { name: 'Between rounds' }).getByText('Added Upkeep').waitFor();
    // No driver can answer the browser's prompt.
    await tab.evaluate('chrome.permissions.request = async () => false; 0');
    const tides = await serveText('The Ammer flood barrier holds back tides of 6 metres.');
    await tab.getByLabel('Address of a page').fill(tides);
    await press(tab, 'Add URL');
    await tab.getByRole('group', { name: 'Between rounds' }).getByText('Added tides').waitFor();
    await expectAccessibleAtAnyWidth(tab);
    await press(tab, 'Continue');
    expect(await report(tab).textContent()).toContain('fail within a decade');
    const prompts = llm.requests.map(({ body }) => body).join();
    for (const added of ['£2 million a year', 'tides of 6 metres'])
      expect(prompts).toContain(added);
    expect(modelsAsked('marks')).toEqual(['stronger', 'stronger']);
    await expectAccessibleAtAnyWidth(tab);
  });

  test('its trace has each call with prompt, reply and tokens, and no key', async () => {
    const page = await extension.open(extension.url('traces.html'));
    const job = page.locator('.traced').first();
    expect(await job.textContent()).toMatch(/\d+ LLM calls/);
    await job.locator('summary').click();
    const call = job.locator('li', { hasText: LLM_MODEL }).first();
    await call.getByText('100 tokens in, 20 out').click();
    expect(await call.innerText()).toMatch(/Prompt\n.*worth its cost.*Reply\n.*top_k/s);
    expect(await page.content()).not.toContain(KEY);
    await expectAccessibleAtAnyWidth(page);
    await press(page, 'Clear…');
    await press(page, 'Clear');
    await page.getByText('No traces').waitFor();
  });

  test('a debate that is cancelled ends, and one whose tab is closed goes on', async () => {
    const before = await kept();
    await press(await pausedDebate('The Ammer flood barrier was a mistake.'), 'Cancel');
    const calls = llm.requests.length;
    await expect.poll(traced).toEqual([expect.stringContaining('cancelled')]);
    expect(llm.requests).toHaveLength(calls);

    llm.requests.length = 0;
    await (await pausedDebate('The Ammer flood barrier has paid off.')).close();
    await expect.poll(kept).toEqual([expect.stringContaining('has paid off'), ...before]);
  });

  test('a panel sits in the side panel, and its briefing opens in a tab', async () => {
    const panel = await extension.openPanel();
    await panel.getByRole('tab', { name: 'Debate' }).click();
    await panel.getByRole('radio', { name: 'Expert panel' }).check();
    await panel.getByRole('textbox', { name: 'Question' }).fill(SAMPLE_QUESTION);
    await expectAccessibleAtAnyWidth(panel);
    await press(panel, 'Ask the panel');
    expect(await report(panel).textContent()).toContain('but the source has “£48 million”');
    await expectAccessibleAtAnyWidth(panel);
    const opened = extension.context.waitForEvent('page');
    await panel.getByRole('link', { name: 'Open it in a tab' }).click();
    const tab = await opened;
    expect(await report(tab).textContent()).toContain('but the source has “£48 million”');
    await expectAccessibleAtAnyWidth(tab);
  });
});
