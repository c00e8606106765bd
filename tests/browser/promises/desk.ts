import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { states } from '../../support/browser';
import { SAMPLE_MOTION } from '../../support/scripted-deliberation';
import {
  article,
  BARRIER,
  BRIDGE,
  check,
  extension,
  holdLlm,
  home,
  KEY,
  llm,
  press,
} from './shared';

const keyField = (page: Page) => page.getByLabel(/^Key/);
const textFile = (name: string, text: string) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

describe('the desk', () => {
  test('a settings tab saves only its own changes, and is not ready while the key is refused', async () => {
    await home.reload();
    await home.getByLabel('for each day').fill('400');
    const second = await extension.open(extension.url('setup.html'));
    await keyField(second).fill('sk-newer-fedcba9876543210');
    await press(second, 'Save');
    await second.getByText('Saved, but your LLM cannot be used').waitFor();
    expect(await second.getByRole('alert').textContent()).toContain('key');

    await press(home, 'Save');
    await home.getByText(/^Saved/).waitFor();
    await second.reload();
    expect(await keyField(second).inputValue()).toBe('sk-newer-fedcba9876543210');
    expect(await second.getByLabel('for each day').inputValue()).toBe('400');
    await second.close();

    const panel = await extension.openPanel();
    const page = await extension.openMade(article(BARRIER.replace('84', '85')));
    await extension.rightClick(page, { menuItemId: 'check-page' });
    expect(await panel.locator('.found-cause').textContent()).toContain('key');
    await press(panel, /£85 million/);
    await panel.getByRole('link', { name: 'Open settings' }).click();
    await home.waitForFunction(async () => (await chrome.tabs.getCurrent()).active);
    expect(extension.context.pages().filter((tab) => tab.url().includes('setup'))).toEqual([home]);
    await extension.saveSettings(() => keyField(home).fill(KEY));
  });

  test('a saved key is held back from another server, and returns with its address', async () => {
    await home.reload();
    const address = home.getByLabel('Address', { exact: true });
    await address.fill(`${llm.url}x`);
    expect(await keyField(home).inputValue()).toBe(KEY);
    await address.fill('http://127.0.0.1:1/v1');
    await home.getByText('The saved key is held back').waitFor();
    expect(await keyField(home).inputValue()).toBe('');
    await address.fill(llm.url);
    await expect.poll(() => keyField(home).inputValue()).toBe(KEY);
    await home.getByLabel('Provider').selectOption('');
    await home.getByLabel('Provider').selectOption('openai-compatible');
    await expect.poll(() => keyField(home).inputValue()).toBe(KEY);
    await home.reload();
  });

  test('nothing typed into a review is lost, and a double click decides once', async () => {
    const claim = 'The Dalby school closed for repairs in 2011.';
    const checked = await check(article(claim));
    await expect.poll(() => states(checked)).toEqual(['UNCERTAIN']);
    const page = await extension.open(extension.url('history.html'));
    const open = () => page.getByRole('link', { name: claim }).first().click();
    const reason = page.getByRole('textbox', { name: 'Reason' });
    await open();
    await press(page, 'Review');
    await press(page, 'Overrule…');
    await page.getByRole('radio', { name: 'TRUE' }).check();
    await reason.fill('The head told me.');
    await press(page, 'Save my verdict');
    await page.getByText('Your verdict is saved').waitFor();
    await press(page, 'Overrule…');
    expect(await reason.inputValue()).toBe('The head told me.');
    await reason.fill('Half a thought');
    await page.getByRole('textbox', { name: 'Note' }).fill('Ring the council.');
    await page.goBack();
    await open();
    await page
      .locator('.review-note')
      .getByText(/Ring the council\..*Half a thought/s)
      .waitFor();

    await press(page, 'Review');
    await press(page, 'Withdraw decision');
    await page.getByRole('button', { name: 'Approve' }).dblclick({ delay: 200 });
    await page.getByText('Approval saved').waitFor();
    await page.reload();
    await page.getByText(/^Approved on/).waitFor();
  });

  test('the history’s selection follows a deletion', async () => {
    for (const [claim, verdict] of [
      [BRIDGE, 'TRUE'],
      [BARRIER, 'FALSE'],
    ]) {
      const page = await check(article(claim));
      await expect.poll(() => states(page)).toEqual([verdict]);
    }
    const page = await extension.open(extension.url('history.html'));
    for (const row of [0, 1]) await page.locator('.rows [type=checkbox]').nth(row).check();
    await page.locator('.rows a').first().click();
    await press(page.locator('.entry'), 'Delete…');
    await press(page.locator('.entry'), 'Delete');
    await page.getByText('1 selected').waitFor();
    await press(page, 'Delete…');
    await press(page, 'Delete');
    await page.getByText(/^\d+ results?$/).waitFor();
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('each document of a debate has its own mark, also a dropped one', async () => {
    const page = await extension.open(extension.url('debate.html'));
    // What the engine would be sent. It is not started, since that takes the name tagger.
    await page.getByLabel('Statement').waitFor();
    await page.evaluate(`{
      const { connect } = chrome.runtime;
      chrome.runtime.connect = () => {
        const port = connect(), post = port.postMessage.bind(port);
        port.postMessage = (call) => call.method === 'deliberate' ? (self.sent = call.input.plan.request) : post(call);
        return port;
      };
    } 0`);
    const interview = textFile('notes.txt', 'Jane Okafor says that the barrier leaks.');
    const add = async (file: typeof interview, rows: number) => {
      await page.getByLabel('Add files').setInputFiles(file);
      await expect.poll(() => page.locator('.bench-documents li').count()).toBe(rows);
      await page.getByText('Reading…').waitFor({ state: 'detached' });
    };
    await page.getByLabel('I am adding interviews').check();
    await add(interview, 1);
    await page.getByLabel('I am adding interviews').uncheck();
    await add(textFile('notes.txt', 'The barrier was inspected in May.'), 2);
    await add(interview, 2);
    const dataTransfer = await page.evaluateHandle(() => {
      const dropped = new DataTransfer();
      dropped.items.add(new File(['The barrier has six gates.'], 'Leaflet.txt'));
      return dropped;
    });
    await page.locator('h1').dispatchEvent('drop', { dataTransfer });
    await page.getByLabel('Interview: Leaflet').waitFor();
    expect(await page.locator('.bench-documents :checked').count()).toBe(1);

    await page.getByLabel('Statement').fill(SAMPLE_MOTION);
    await page.getByLabel('Anonymise every name').check();
    await press(page, 'Start the debate');
    const { documents, anonymize } = await (
      await page.waitForFunction(() => self.sent)
    ).jsonValue();
    expect(documents.map(({ interview }) => !!interview)).toEqual([true, false, false]);
    expect(new Set(documents.map(({ id }) => id)).size).toBe(3);
    expect(anonymize).toBe(true);
    await home.reload();
    expect(await home.getByLabel('Anonymise everything').isChecked()).toBe(false);
  });

  test('a running debate is shown again after a reload, and can be cancelled there', async () => {
    onTestFinished(holdLlm('"motion"'));
    const page = await extension.open(extension.url('debate.html'));
    await page.getByLabel('Statement').fill(SAMPLE_MOTION);
    await press(page, 'Start the debate');
    await page.getByText('has the floor').waitFor();
    await page.reload();
    await page.getByRole('heading', { name: SAMPLE_MOTION }).waitFor();
    await page.getByText('has the floor').waitFor();
    await page.getByText('Waiting for your LLM').waitFor();
    await press(page, 'Cancel');
    await page.getByText('Cancelled. No report was made.').waitFor();
    await page.reload();
    await page.getByLabel('Statement').waitFor();
  });
});
