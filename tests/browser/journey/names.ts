import type { Page } from 'playwright-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { states } from '../../support/browser';
import { startLlmServer } from '../../support/llm-server';
import { scriptedAnswer } from '../../support/scripted-llm';
import { expectAccessibleAtAnyWidth } from './axe';
import { check, closePages, extension, file, fillInLlm, hub, press } from './shared';

// Every name here is made up.
const CLAIM = 'Jane Okafor closed the Brightwell Turbines factory in 2019.';
const NOTES = `${CLAIM} Call her on 020 7946 0958.

Dr Okafor told the Department of Energy that the foreman, known as sparrow, had warned her.`;

describe('an interview', () => {
  let page: Page;
  const sent = () => page.locator('.outgoing').innerText();

  afterAll(closePages);

  test('is marked as it is added, and previewed once the tagger is fetched', async () => {
    page = await extension.open(extension.url('library.html'));
    await page.getByLabel('Interviews: hide their names').check();
    await page.getByLabel('Add files').setInputFiles(file('jane_okafor.txt', NOTES));
    await page.getByRole('link', { name: 'what is sent' }).waitFor();
    await page.getByLabel('Select jane').check();
    await expectAccessibleAtAnyWidth(page);
    await page.getByRole('link', { name: 'what is sent' }).click();
    await page.getByText('The preview needs the name tagger').waitFor();
    expect(hub.requests.join()).not.toContain('bert-base-NER');
    await expectAccessibleAtAnyWidth(page);
    await press(page, /^Download \d+ MB and find the names$/);
    await page.locator('.outgoing').waitFor({ timeout: 170_000 });
    expect(await sent()).toMatch(/Expert_A closed the Organization_A .*\[phone\].*of Energy/s);
    expect(await sent()).not.toMatch(/jane|okafor|brightwell/i);
  });

  test('is corrected, and the LLM is sent what the preview shows', async () => {
    await page.getByLabel('A name to hide').fill('sparrow');
    await press(page, 'Hide');
    await expect.poll(sent).toContain('known as Expert_B');
    await press(page, /^Correct Brightwell/);
    await expectAccessibleAtAnyWidth(page);
    await press(page, 'Send as it is');
    await expect.poll(sent).toContain('the Brightwell Turbines factory');

    const quote = 'Expert_A closed the Brightwell Turbines factory in 2019.';
    const answer = scriptedAnswer([{ claim: 'Brightwell', verdict: 'true', quote }]);
    const llm = await startLlmServer({ answer });
    onTestFinished(async () => {
      await extension.saveSettings((setup) => setup.getByLabel('Provider').selectOption(''));
      await llm.close();
    });
    await extension.saveSettings((setup) => fillInLlm(setup, llm.url));
    await extension.home.getByText('Model exam: passed').waitFor();
    const article = await check(`<p>${CLAIM}</p>`);
    await expect.poll(() => states(article)).toEqual(['TRUE']);
    const traffic = llm.requests.map(({ body }) => body).join();
    expect(traffic).toContain(quote);
    expect(traffic).toContain('known as Expert_B');
    expect(traffic).not.toMatch(/jane|okafor|sparrow|7946/i);
  });

  test('keeps a name that the list of institutions gains, and all once it is unmarked', async () => {
    const { home } = extension;
    const preview = async (text: string) => {
      await page.bringToFront();
      await page.goto(extension.url('names.html'));
      await page.getByLabel('Text to preview').fill(text);
      await press(page, 'Preview');
      return sent();
    };
    const HIRED = 'Ingrid Halvorsen was hired by Norvane Shipping.';
    expect(await preview(HIRED)).toBe(HIRED);
    await extension.saveSettings(async () => {
      await home.getByLabel('Anonymise everything').check();
      await home.getByText('Public institutions').click();
      await home.getByLabel('One on each line').fill('Norvane *');
      await press(home, 'Keep this list');
      await home.getByText('1 institution', { exact: true }).waitFor();
    });
    expect(await preview(HIRED)).toBe('Expert_C was hired by Norvane Shipping.');
    await extension.saveSettings(async () => {
      await home.getByLabel('Anonymise everything').uncheck();
      await home.getByText('Public institutions').click();
      await press(home, 'Back to the built-in list');
      await home.getByText(/^\d\d+ institutions/).waitFor();
    });

    await page.bringToFront();
    await press(page, 'Correct sparrow');
    await press(page, 'Forget');
    await page.getByText('sparrow').waitFor({ state: 'detached' });
    const select = async () => {
      await page.goto(extension.url('library.html'));
      await page.getByLabel('Select jane').check();
    };
    await select();
    await press(page, 'Unmark…');
    await press(page, 'Unmark');
    await page.getByRole('link', { name: 'what is sent' }).waitFor({ state: 'detached' });
    expect(await preview(CLAIM)).toBe(CLAIM);

    await select();
    await press(page, 'Mark as interview');
    await page.getByRole('link', { name: 'what is sent' }).waitFor();
    expect(await preview(CLAIM)).toMatch(/^Expert_A closed/);
    await select();
    await press(page, 'Remove…');
    await press(page, 'Remove');
    await page.getByLabel('Select jane').waitFor({ state: 'detached' });
  });
});
