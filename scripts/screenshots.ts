// Draws the icons from their SVG, and takes the manual's pictures of real checks.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { Extension, giveMemory, hoverCard, LOOPBACK_ONLY } from '../tests/support/browser';
import { LLM_MODEL, startLlmServer } from '../tests/support/llm-server';
import { playDeliberation, SAMPLE_MOTION } from '../tests/support/scripted-deliberation';
import { buildAll } from './lib/build-all';
import { findChromium } from './lib/chromium';
import { getModels } from './lib/get-models';
import { startMirror } from './lib/mirror';
import { main, root } from './lib/shell';

// Every name here is made up.
const INTERVIEW = `Jane Okafor ran the Brightwell Turbines factory until it closed in 2019. She can be reached on 020 7946 0958.

OKAFOR: We told the Department of Energy in March that the orders had dried up. Tomas Lindqvist, who kept our books, had warned me a year before.

INTERVIEWER: Did Brightwell ask for help?

OKAFOR: Twice. Mr Lindqvist wrote both letters.`;

const image = (name: string): string => join(root, 'docs/images', `${name}.png`);
const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();

await main(async () => {
  await drawIcons();
  await buildAll();
  await getModels();
  const [mirror, extension] = await Promise.all([startMirror(), Extension.launch(1.5)]);
  try {
    await photograph(extension, mirror.url);
  } finally {
    await Promise.all([extension.close(), mirror.close()]);
  }
});

async function drawIcons(): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: [LOOPBACK_ONLY] });
  const page = await browser.newPage();
  const svg = readFileSync(join(root, 'extension/icons/icon.svg'), 'utf8');
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  for (const size of [16, 32, 48, 128]) {
    await page.setViewportSize({ width: size, height: size });
    const path = join(root, `extension/icons/${size}.png`);
    await page.screenshot({ path, omitBackground: true });
  }
  await browser.close();
}

async function photograph(extension: Extension, mirror: string): Promise<void> {
  await giveMemory(extension.home, 8);
  await extension.home.reload();
  await extension.home.locator('form').waitFor();
  await extension.home.setViewportSize({ width: 1000, height: 1080 });
  await extension.home.screenshot({ path: image('setup'), scale: 'css' });

  const page = await extension.openDemo(mirror);
  await page.locator('button.primary').click();
  await page.setViewportSize({ width: 1100, height: 1000 });
  await page.locator('#lead').selectText();
  await extension.rightClick(page);
  await page.waitForFunction(
    () => CSS.highlights.has('plumbline-FALSE') && !CSS.highlights.has('plumbline-pending'),
    null,
    { timeout: 180_000 },
  );
  await hoverCard(page, 1);
  await page.screenshot({ path: image('check') });
  await page.emulateMedia({ colorScheme: 'dark' });
  await hoverCard(page, 2);
  await page.screenshot({ path: image('check-dark'), scale: 'css' });

  await photographScan(extension, image('scan'));

  const library = await extension.open(extension.url('library.html'));
  await library.locator('.rows li').first().waitFor();
  await library.screenshot({ path: image('library'), scale: 'css' });

  await photographDebate(extension);
  await photographHistory(extension);
  await photographNames(library);
  await photographDraft(extension);
}

async function photographDraft(extension: Extension): Promise<void> {
  const page = await extension.open(extension.url('draft.html?sample'));
  await page.setViewportSize({ width: 1280, height: 735 });
  await page.locator('.desk-foot').waitFor({ timeout: 180_000 });
  await page.locator('.desk-line', { hasText: 'Kearsey' }).click();
  await page.screenshot({ path: image('draft'), scale: 'css' });
}

/** The speakers are scripted. The search, the audit and the scores that code computes are real. */
async function photographDebate(extension: Extension): Promise<void> {
  const llm = await startLlmServer({ answer: playDeliberation() });
  try {
    await extension.saveSettings(async (setup) => {
      await setup.getByLabel('Provider').selectOption('openai-compatible');
      await setup.getByLabel('Address').fill(llm.url);
      await setup.getByLabel('Model', { exact: true }).fill(LLM_MODEL);
    });
    const page = await extension.open(extension.url('debate.html'));
    await page.getByLabel('Statement').fill(SAMPLE_MOTION);
    await page.getByLabel('Pause to add evidence').selectOption('Never');
    await press(page, 'Start the debate');
    await page.setViewportSize({ width: 1100, height: 1290 });
    await page.locator('article.report').evaluate((report) => {
      scrollBy(0, report.getBoundingClientRect().top - 14);
    });
    await page.screenshot({ path: image('debate'), scale: 'css' });
  } finally {
    await llm.close();
  }
}

async function photographHistory(extension: Extension): Promise<void> {
  const page = await extension.open(extension.url('history.html'));
  await page.getByRole('link', { name: '£84 million' }).first().click();
  await press(page, 'Review');
  await page.getByRole('textbox', { name: 'Note' }).fill('The digits were swapped.');
  await press(page, 'Approve');
  await page.getByText('Approval saved').waitFor();
  await page.getByRole('link', { name: 'All entries' }).click();
  await page.locator('.rows').getByText('Approved').first().waitFor();
  await page.screenshot({ path: image('history'), scale: 'css' });
}

async function photographNames(library: Page): Promise<void> {
  const file = { name: 'Jane Okafor.txt', mimeType: 'text/plain', buffer: Buffer.from(INTERVIEW) };
  await library.bringToFront();
  await library.getByLabel('Interviews: hide their names').check();
  await library.getByLabel('Add files').setInputFiles(file);
  await library.getByRole('link', { name: 'what is sent' }).click();
  await press(library, /find the names$/);
  await library.locator('.outgoing').waitFor({ timeout: 180_000 });
  await library.screenshot({ path: image('names'), scale: 'css' });
}

/** No driver can photograph the browser's window, so the page and the panel are put side by side. */
async function photographScan(extension: Extension, path: string): Promise<void> {
  const page = await extension.open(extension.articleUrl);
  await page.setViewportSize({ width: 900, height: 760 });
  const panel = await extension.openPanel();
  await extension.rightClick(page, { menuItemId: 'check-page' });
  await panel.getByText(/^\d+ claims$/).waitFor();
  const pictures = [await page.screenshot(), await panel.screenshot()].map(
    (bytes) => `<img height="760" src="data:image/png;base64,${bytes.toString('base64')}">`,
  );
  const both = await extension.openMade(
    `<body style="display: flex; gap: 1px; margin: 0; background: #ccc">${pictures.join('')}`,
  );
  await both.setViewportSize({ width: 1276, height: 760 });
  await both.screenshot({ path });
}
