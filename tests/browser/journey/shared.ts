import { readFileSync } from 'node:fs';
import type { Locator, Page } from 'playwright-core';
import { afterAll, expect, onTestFinished, vi } from 'vitest';
import { type Handler, serveModels, startMirror } from '../../../scripts/lib/mirror';
import { Extension, hoverCard, pressUnderMore, states } from '../../support/browser';
import { LLM_MODEL } from '../../support/llm-server';

export const BRIDGE = 'The Saltmarsh Bridge opened to traffic in 1932.';
export const BARRIER = 'The Ammer flood barrier cost £84 million to build.';

export const extension = await Extension.launch();

/** A test may put its own handler here. */
export const hub = { handler: serveModels as Handler, requests: [] as string[] };

export const mirror = await startMirror((request, response) => {
  hub.requests.push(JSON.stringify([request.url, request.headers]));
  return hub.handler(request, response);
});

afterAll(() => Promise.all([extension.close(), mirror.close()]));

export async function closePages(): Promise<void> {
  for (const page of extension.context.pages()) if (page !== extension.home) await page.close();
  await extension.home.evaluate(async () => {
    const { id } = await chrome.windows.getCurrent();
    await chrome.sidePanel.close({ windowId: id! });
  });
  await vi.waitUntil(async () => (await extension.panelText()) === '', 60_000);
}

export async function check(html: string, headers?: Record<string, string>): Promise<Page> {
  const page = await extension.openMade(html, headers);
  await page.locator('p').selectText();
  await extension.rightClick(page);
  return page;
}

/** Checks the first paragraph of the article, and returns what a card says decided. */
export async function expectThreeVerdicts(): Promise<string> {
  const page = await extension.open(extension.articleUrl);
  await page.locator('#lead').selectText();
  await extension.rightClick(page);
  await expect.poll(() => states(page)).toEqual(['TRUE', 'FALSE', 'UNCERTAIN']);

  const uncertain = await (await hoverCard(page, 2)).textContent();
  expect(uncertain).toContain('Next step');
  expect(uncertain).not.toContain('One source');
  const refuted = await hoverCard(page, 1);
  expect(await refuted.locator('mark').first().textContent()).toContain('cost £48 million');
  expect(await refuted.textContent()).toMatch(
    /One source: a document in your library.*Audit of the.*20 November 2025/,
  );
  const confirmed = await hoverCard(page, 0);
  expect(await confirmed.locator('mark').first().textContent()).toContain('traffic in June 1932');
  await pressUnderMore(confirmed, 'How this was checked');
  return confirmed.getByText(/^Decided by/).innerText();
}

export const file = (name: string, content: string | Uint8Array) => ({
  name,
  mimeType: 'application/octet-stream',
  buffer: Buffer.from(content),
});

/** The text of the file that a button saves. */
export async function downloaded(page: Page, button: string): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFileSync(await download.path(), 'utf8');
}

export async function fillInLlm(setup: Page, url: string): Promise<void> {
  await setup.getByLabel('Provider').selectOption('openai-compatible');
  await setup.getByLabel('Address').fill(url);
  await setup.getByLabel('Model', { exact: true }).fill(LLM_MODEL);
}

/** An address that any origin may read, until the test ends. */
export async function serveText(text: string): Promise<string> {
  const server = await startMirror((_request, response) => {
    response.writeHead(200, { 'content-type': 'text/plain', 'access-control-allow-origin': '*' });
    response.end(text);
  });
  onTestFinished(() => server.close());
  return `${server.url}/tides.txt`;
}

export const press = (page: Page | Locator, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click();

export const checkPage = (page: Page) => extension.rightClick(page, { menuItemId: 'check-page' });

/** The side panel's line on how far a scan is. */
export const progress = (panel: Page) =>
  panel.locator('.progress [role=status]:visible').textContent();

export const article = (...sentences: string[]) =>
  `<!doctype html><title>Port Ellery</title><article>${sentences.map((text) => `<p>${text}</p>`).join('')}</article>`;

/** Returns a way to evaluate in the content script's world, where `heard` has all that it is told. */
export async function contentWorld(page: Page) {
  const session = await extension.context.newCDPSession(page);
  const created = new Promise<number>((resolve) =>
    session.on('Runtime.executionContextCreated', ({ context }) => {
      if (context.name === 'Plumbline') resolve(context.id);
    }),
  );
  await session.send('Runtime.enable');
  await extension.pressShortcut(page);
  const contextId = await created;
  const evaluate = async (expression: string) => {
    const options = { expression, contextId, awaitPromise: true, returnByValue: true };
    return (await session.send('Runtime.evaluate', options)).result.value;
  };
  await evaluate(`
    heard = [];
    chrome.runtime.onMessage.addListener((message) => void heard.push(message));
    connect = chrome.runtime.connect;
    chrome.runtime.connect = () => {
      const port = connect();
      port.onMessage.addListener((message) => heard.push(message));
      return port;
    };`);
  return evaluate;
}
