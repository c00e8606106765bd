import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { hoverCard, states } from '../../support/browser';
import { LLM_MODEL, type LlmServer, startLlmServer } from '../../support/llm-server';
import { playRoles, scriptedAnswer } from '../../support/scripted-llm';
import {
  BRIDGE,
  check,
  closePages,
  contentWorld,
  expectThreeVerdicts,
  extension,
  fillInLlm,
  hub,
} from './shared';

const KEY = 'sk-right-0123456789abcdef';
const WRONG_KEY = 'sk-wrong-fedcba9876543210';

describe('with an LLM', () => {
  let llm: LlmServer;
  let answer = scriptedAnswer();
  let beforeAnswer: (() => Promise<void>) | undefined;

  async function useLlm(url: string, key: string): Promise<void> {
    await extension.saveSettings(async (page) => {
      await fillInLlm(page, url);
      await page.getByLabel(/^Key/).fill(key);
    });
  }

  beforeAll(async () => {
    llm = await startLlmServer({
      key: KEY,
      async answer(question) {
        const interruption = beforeAnswer;
        beforeAnswer = undefined;
        await interruption?.();
        return answer(question);
      },
    });
  });

  beforeEach(() => {
    answer = scriptedAnswer();
    return closePages();
  });
  afterAll(() => llm.close());

  test('no network fails the check, and names the server', async () => {
    const gone = await startLlmServer({ answer: scriptedAnswer() });
    await gone.close();
    await useLlm(gone.url, KEY);
    const page = await check(`<p>${BRIDGE}</p>`);
    await expect.poll(() => states(page)).toEqual(['Check failed']);
    expect(await (await hoverCard(page)).textContent()).toContain(new URL(gone.url).host);
  });

  test('a wrong key fails the check without showing, and the right one mends it', async () => {
    await useLlm(llm.url, WRONG_KEY);
    const page = await check(`<p>${BRIDGE}</p>`);
    await expect.poll(() => states(page)).toEqual(['Check failed']);
    const message = await (await hoverCard(page)).getByRole('alert').textContent();
    expect(message).toMatch(/key/);
    expect(message).not.toContain(WRONG_KEY);

    await extension.saveSettings(async (setup) => {
      await setup.getByRole('button', { name: 'Test connection' }).click();
      expect(await setup.getByRole('alert').textContent()).not.toContain(WRONG_KEY);
      await setup.getByLabel(/^Key/).fill(KEY);
      await setup.getByRole('button', { name: 'Fetch the model list' }).click();
      await setup.getByRole('combobox', { name: 'Model' }).selectOption(LLM_MODEL);
      await setup.getByRole('button', { name: 'Test connection' }).click();
      await setup.getByText('Connected').waitFor();
    });
    await page.bringToFront();
    await (await hoverCard(page)).getByRole('button', { name: 'Try again' }).click();
    await expect.poll(() => states(page)).toEqual(['TRUE']);
  });

  test('three sentences get TRUE, FALSE and UNCERTAIN, with their quotes', async () => {
    expect(await expectThreeVerdicts()).toContain(LLM_MODEL);
  });

  test('a figure that the quote does not bear out is no TRUE, and a made-up correction is struck out', async () => {
    const quote = 'Building the barrier cost £48 million.';
    answer = playRoles({ synthesise: () => ({ verdict: 'true', quote }) });
    const page = await check('<p>Building the barrier cost £94 million.</p>');
    await expect.poll(() => states(page)).toEqual(['UNCERTAIN']);
    expect(await (await hoverCard(page)).textContent()).toMatch(/£48 million.*Failed the audit/);

    const correction = 'Building the barrier cost £12 million.';
    answer = playRoles({ synthesise: () => ({ verdict: 'false', quote, correction }) });
    const second = await check('<p>Building the barrier cost £74 million.</p>');
    await expect.poll(() => states(second)).toEqual(['FALSE']);
    const card = await hoverCard(second);
    expect(await card.locator('.correction s').textContent()).toContain('£12 million');
  });

  test('the key reaches its provider, and no page, content script, log or other server', async () => {
    const page = await extension.openMade(`<p>${BRIDGE}</p>`);
    const inContentScript = await contentWorld(page);
    await page.locator('p').selectText();
    await extension.rightClick(page);
    await expect.poll(() => states(page)).toEqual(['TRUE']);

    const heard = await inContentScript('heard');
    expect(heard.at(-1).event).toEqual([
      {
        id: expect.any(String),
        start: 0,
        end: BRIDGE.length,
        state: 'TRUE',
        source: 'your library',
      },
    ]);
    expect(await inContentScript('typeof chrome.storage')).toBe('undefined');
    expect(await inContentScript('indexedDB.databases()')).toEqual([]);
    expect(llm.requests.at(-1)!.headers.authorization).toBe(`Bearer ${KEY}`);
    const card = await (await hoverCard(page)).innerHTML();
    const bodies = llm.requests.map(({ path, body }) => path + body);
    const elsewhere = [heard, await page.content(), card, extension.log, hub.requests, bodies];
    expect(JSON.stringify(elsewhere)).not.toMatch(/sk-(right|wrong)/);
  });

  test('when the engine dies in a check, that check fails and the next works', async () => {
    await extension.home.evaluate(`{
      const offscreen = chrome.extension.getViews().find((view) => view.location.pathname === '/offscreen.html');
      const { postMessage } = offscreen.Worker.prototype;
      offscreen.Worker.prototype.postMessage = function (message) {
        globalThis.engine = this;
        postMessage.call(this, message);
      };
    }`);
    const failed = new Promise<void>((resolve) => {
      beforeAnswer = async () => {
        await extension.home.evaluate('engine.terminate()');
        await expect.poll(() => states(page)).toEqual(['Check failed']);
        resolve();
      };
    });
    const page = await check(`<p>${BRIDGE}</p>`);
    await failed;
    const card = await hoverCard(page);
    expect(await card.textContent()).toContain('stopped before it had finished');
    await card.getByRole('button', { name: 'Try again' }).click();
    await expect.poll(() => states(page)).toEqual(['TRUE']);
  });

  // Last, since the driver does not get hold of the service worker again.
  test('the verdict arrives though the service worker is stopped meanwhile', async () => {
    let wasStopped = false;
    beforeAnswer = async () => {
      await extension.stopServiceWorker();
      wasStopped = true;
    };
    const page = await check(`<p>${BRIDGE}</p>`);
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    expect(wasStopped).toBe(true);
    expect(await (await hoverCard(page)).textContent()).toContain('June 1932');
  });
});
