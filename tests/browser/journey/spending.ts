import type { Page } from 'playwright-core';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { states } from '../../support/browser';
import { type LlmServer, startLlmServer } from '../../support/llm-server';
import { scriptedAnswer } from '../../support/scripted-llm';
import {
  article,
  BARRIER,
  BRIDGE,
  checkPage,
  closePages,
  extension,
  fillInLlm,
  press,
  progress,
} from './shared';

const HOST = 'http://127.0.0.1/*';

describe('paid calls', () => {
  const { home } = extension;
  let llm: LlmServer;
  let panel: Page;
  let held: Promise<void> | undefined;
  const asked = () => llm.requests.map(({ body }) => body).join();

  beforeAll(async () => {
    llm = await startLlmServer({
      async answer(question) {
        // By its claim alone: a prompt about the other may quote this sentence as context.
        if (JSON.parse(question.user).claim?.includes('£84')) await held;
        return scriptedAnswer()(question);
      },
    });
    await extension.saveSettings((setup) => fillInLlm(setup, llm.url));
    await home.getByText('Model exam: passed').waitFor();
  });

  beforeEach(async () => {
    await closePages();
    panel = await extension.openPanel();
    llm.requests.length = 0;
  });

  afterAll(async () => {
    await home.evaluate((host) => chrome.permissions.remove({ origins: [host] }), HOST);
    await extension.saveSettings(async (setup) => {
      await setup.getByLabel('for each page').fill('100');
      await setup.getByLabel('Provider').selectOption('');
    });
    await llm.close();
  });

  test('a cancelled claim is not checked yet, and resuming pays for it alone', async () => {
    let release!: () => void;
    held = new Promise((resolve) => (release = resolve));
    onTestFinished(() => release());
    const page = await extension.openMade(article(BRIDGE, BARRIER));
    await checkPage(page);
    await expect.poll(() => progress(panel)).toBe('Checking: 1 of 2 claims done');
    await press(panel, 'Cancel');
    await panel.getByRole('button', { name: 'Not checked yet 1' }).waitFor();
    await expect.poll(() => states(page)).toEqual(['TRUE']);

    await press(home, 'Forget recent results');
    await home.getByText('Forgotten').waitFor();
    await page.bringToFront();
    llm.requests.length = 0;
    release();
    await press(panel, 'Resume');
    await expect.poll(() => panel.locator('#claims').innerText()).toContain('FALSE 1');
    await expect.poll(() => states(page)).toEqual(['TRUE', 'FALSE']);
    expect(asked()).toContain('£84');
    expect(asked()).not.toContain('to traffic in 1932');
  });

  test('an automatic scan spends nothing, and an asked one stops at the cap', async () => {
    await extension.saveSettings((setup) => setup.getByLabel('for each page').fill('1'));
    await extension.consentTo(HOST);
    const page = await extension.openMade(article(BRIDGE, BARRIER));
    await extension.pressToolbar(page);
    await panel.getByLabel('Always check pages on').click();
    await panel.getByRole('button', { name: 'Not checked yet 2' }).waitFor();
    expect(llm.requests).toEqual([]);

    await press(panel, 'Check again with them');
    await panel.getByText('cap of 1 paid call is reached').waitFor();
    await expect.poll(() => progress(panel)).toBe('2 claims');
    await panel.getByText(/1 of 1 on this page, \d+ of 500 today/).waitFor();
    expect(llm.requests).toHaveLength(1);
  });
});
