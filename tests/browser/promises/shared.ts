import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll } from 'vitest';
import { type Handler, serveModels, startMirror } from '../../../scripts/lib/mirror';
import { root } from '../../../scripts/lib/shell';
import { Extension } from '../../support/browser';
import { listenWith } from '../../support/json-server';
import { LLM_MODEL, startLlmServer } from '../../support/llm-server';
import { playDeliberation } from '../../support/scripted-deliberation';
import { playRoles } from '../../support/scripted-llm';
import { folder } from '../../support/site';

export const KEY = 'sk-right-0123456789abcdef';
export const BRIDGE = 'The Saltmarsh Bridge opened to traffic in 1932.';
export const BARRIER = 'The Ammer flood barrier cost £84 million to build.';

/** Calls about these words are answered once `until` is. */
export const delay = { words: '', until: Promise.resolve() };

export function holdLlm(words: string): () => void {
  let release!: () => void;
  Object.assign(delay, { words, until: new Promise<void>((resolve) => (release = resolve)) });
  return release;
}

/** It confirms a claim that a passage repeats, and knows the sample library. */
const checker = playRoles({
  synthesise({ claim, passages }) {
    const has = (quote: string) => passages.some(({ text }) => text.includes(quote));
    const [opened, cost] = [
      'opened to traffic in June 1932.',
      'Building the barrier cost £48 million.',
    ];
    if (claim === BRIDGE && has(opened)) return { verdict: 'true', quote: `The bridge ${opened}` };
    if (claim !== BARRIER || !has(cost))
      return has(claim) ? { verdict: 'true', quote: claim } : undefined;
    const explanation =
      'The audit of the barrier puts the cost of building it at £48 million, not £84 million.';
    return { verdict: 'false', quote: cost, explanation, correction: BARRIER.replace('84', '48') };
  },
});
const speakers = playDeliberation();

export const files = new Map<string, Handler>();
export const requested: string[] = [];

export const [extension, llm, papers, site] = await Promise.all([
  Extension.launch(),
  startLlmServer({
    key: KEY,
    async answer(question) {
      if (delay.words && question.user.includes(delay.words)) await delay.until;
      return question.user.includes('"motion"') ? speakers(question) : checker(question);
    },
  }),
  listenWith(() => [200, { hitCount: 0, resultList: { result: [] } }]),
  startMirror((request, response) => {
    requested.push(request.url);
    const built = /^\/(browser|www)\//.test(request.url) && folder(join(root, 'dist'));
    return (built || (files.get(request.url) ?? serveModels))(request, response);
  }),
]);
export const { home } = extension;

export function serve(path: string, type: string, body: string | Uint8Array, status = 200): string {
  const headers = { 'content-type': `${type}; charset=utf-8`, 'access-control-allow-origin': '*' };
  files.set(path, (_, response) => response.writeHead(status, headers).end(body));
  return site.url + path;
}

export const article = (...sentences: string[]) =>
  `<!doctype html><html lang="en"><title>Port Ellery</title><article>${sentences.map((text) => `<p>${text}</p>`).join('')}</article>`;

export const press = (page: Page | Locator, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click();

export async function check(html: string): Promise<Page> {
  const page = await extension.openMade(html);
  await page.locator('p').first().selectText();
  await extension.rightClick(page);
  return page;
}

export async function opened(click: () => Promise<unknown>): Promise<Page> {
  return (await Promise.all([extension.context.waitForEvent('page'), click()]))[0];
}

export async function addToLibrary(name: string, text: string): Promise<void> {
  const page = await extension.open(extension.url('library.html'));
  const file = { name, mimeType: 'text/plain', buffer: Buffer.from(text) };
  await page.getByLabel('Add files').setInputFiles(file);
  await page.getByText(/1 (document )?(added|replaced)/).waitFor();
  await press(page, 'Dismiss');
  await page.close();
}

beforeAll(async () => {
  await extension.saveSettings(async () => {
    // No driver can answer the browser's prompt.
    await home.evaluate('chrome.permissions.request = async () => false; 0');
    await home.getByLabel('Wikipedia').uncheck();
    await home.getByLabel('Add the sample library').check();
    await home.getByLabel('Provider').selectOption('openai-compatible');
    await home.getByLabel('Address').fill(llm.url);
    await home.getByLabel(/^Key/).fill(KEY);
    await home.getByLabel('Model', { exact: true }).fill(LLM_MODEL);
    await home.getByLabel('Skip the on-device judge').check();
    await home.getByLabel('Let automatic scans spend').check();
    await home.locator('.advanced > summary').click();
    await home.getByLabel('Model mirror').fill(site.url);
  });
});

afterEach(async () => {
  delay.words = '';
  for (const page of extension.context.pages()) if (page !== home) await page.close();
});

afterAll(() => Promise.all([extension, llm, papers, site].map((it) => it.close())));
