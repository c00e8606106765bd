// The demo's debate and panel. They follow its check, which has put the sample in the library.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { LLM_MODEL, startLlmServer } from '../../support/llm-server';
import {
  playDeliberation,
  SAMPLE_SCRIPT,
  SAMPLE_MOTION,
  SAMPLE_QUESTION,
} from '../../support/scripted-deliberation';
import { axeViolations, type Site } from '../../support/site';

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const point = (page: Page, id: string) => page.locator(`[data-point="${id}"]`);
const reportShown = (page: Page) =>
  page.getByRole('heading', { name: 'How this was made' }).waitFor();

async function openWorkbench(site: Site, answer?: ReturnType<typeof playDeliberation>) {
  const page = await site.open('/demo/index.html');
  const llm = answer && (await startLlmServer({ answer }));
  if (llm) {
    onTestFinished(llm.close);
    await page.getByText('LLM: none').click();
    await page.getByLabel('Server address').fill(llm.url);
    await page.getByLabel('Model name').fill(LLM_MODEL);
    await press(page, 'Use this LLM');
  }
  await press(page, 'Debate or panel');
  return { page, llm };
}

async function expectFitForAll(page: Page): Promise<void> {
  expect(await axeViolations(page)).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await page.setViewportSize({ width: 375, height: 700 });
  expect(await axeViolations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
}

/** Stands in for the browser's voices, and records what each is given. */
function installVoices(page: Page, local: string[]): Promise<void> {
  return page.evaluate((names) => {
    const voice = (name, localService) => ({ name, localService, lang: 'en-GB' });
    globalThis.spoken = [];
    globalThis.SpeechSynthesisUtterance = function (text) {
      this.text = text;
    };
    Object.assign(speechSynthesis, {
      getVoices: () => [voice('remote', false), ...names.map((name) => voice(name, true))],
      cancel: () => spoken.push(['cancelled']),
      speak: ({ voice, text, onend }) => {
        spoken.push([voice.name, text]);
        if (!text.startsWith('That did not pass')) queueMicrotask(onend);
      },
    });
  }, local);
}

export function testDeliberation(site: Site): void {
  test('with no key, a debate and a panel only quote, and a report is saved after a warning', async () => {
    const { page } = await openWorkbench(site);
    await page.getByLabel('Statement').fill('The Ammer flood barrier cost £84 million to build.');
    await page.getByText('No LLM calls.').waitFor();
    await page.getByText('Without an LLM this is quotation only.').waitFor();
    await press(page, 'Start the debate');
    const pause = page.getByRole('group', { name: 'Between rounds' });
    await pause.getByText('Coverage is thin.').waitFor();
    const buffer = Buffer.from('The Ammer flood barrier cost £84 million to build, we reckon.');
    await pause.getByLabel('Add files').setInputFiles([
      { name: 'blank.pdf', mimeType: 'application/pdf', buffer: Buffer.alloc(0) },
      { name: 'Leaflet.txt', mimeType: 'text/plain', buffer },
    ]);
    await pause.getByText('Added Leaflet: 1 passage').waitFor();
    await pause.getByText('blank.pdf is empty.').waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Continue');
    await reportShown(page);
    const against = point(page, 'against-1');
    expect(await against.locator('mark').textContent()).toContain('£48 million');
    await against.getByText('How this was checked').click();
    await against.getByText('About this source').click();
    await against.getByText('nothing says what it is').waitFor();
    expect(await point(page, 'for-1').textContent()).toContain('Leaflet');
    expect(await page.getByRole('heading', { name: /wins|winner|Scores/ }).count()).toBe(0);

    await press(page, 'Export');
    await page.getByLabel('Markdown').check();
    await press(page, 'Save file');
    await page.getByRole('alert').getByText('Leaflet').waitFor();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      press(page, 'Save with private text'),
    ]);
    expect(download.suggestedFilename()).toMatch(/\.md$/);
    expect(readFileSync(await download.path(), 'utf8')).toContain('£48 million');
    await installVoices(page, []);
    await press(page, 'Listen');
    await page.getByText('This browser has no local voice').waitFor();

    await press(page, 'Change it, or start another');
    await page.getByRole('radio', { name: 'Expert panel' }).check();
    await page.getByLabel('Question', { exact: true }).fill(SAMPLE_QUESTION);
    await press(page, 'Ask the panel');
    await page.getByText(/^Expert panel · as of/).waitFor();
    expect(await page.locator('.report-notice').textContent()).toMatch(/quotation only/i);
    expect(await point(page, 'finance-1').locator('mark').count()).toBe(1);
    expect(await page.getByRole('table').count()).toBe(0);
    await expectFitForAll(page);
    expect(site.errors).toEqual([]);
  });

  test('with an LLM, a debate is estimated, cancelled, held again, scored and read aloud', async () => {
    const { page, llm } = await openWorkbench(site, playDeliberation());
    await page.getByLabel('Statement').fill(SAMPLE_MOTION);
    await page.getByLabel('Economist').check();
    await page.getByText(/^About 26 LLM calls.*12 are the model’s exam/).waitFor();
    expect(llm.requests).toEqual([]);
    await press(page, 'Start the debate');
    await page.getByText('Paused after round 1.').waitFor();
    await press(page, 'Cancel');
    await page.getByText('Cancelled. No report was made.').waitFor();
    expect(await point(page, 'for-1').textContent()).toContain('closed seven times');

    await page.getByLabel('Pause to add evidence').selectOption('Never');
    await press(page, 'Start the debate');
    await reportShown(page);
    await page.getByRole('heading', { name: 'The proponent wins' }).waitFor();
    expect(await point(page, 'against-3').textContent()).toMatch(/⚠.*Not in the source/);
    expect(await page.locator('.scores').last().textContent()).toMatch(/Economist.*−25.*invented/);
    await point(page, 'for-2').getByRole('button', { name: 'Against 1' }).click();
    expect(await page.locator('.point:focus').getAttribute('data-point')).toBe('against-1');
    const tops = () =>
      Promise.all(
        ['for-1', 'against-1'].map(async (id) => (await point(page, id).boundingBox()).y),
      );
    expect(new Set(await tops()).size).toBe(1);

    await installVoices(page, ['A', 'B', 'C', 'D']);
    await press(page, 'Listen');
    await page.waitForFunction(() => spoken.at(-1)?.[1].startsWith('That did not pass'));
    await press(page, 'Stop listening');
    await page.waitForFunction(() => spoken.at(-1)[0] === 'cancelled');
    expect(await page.evaluate(() => spoken)).toEqual(
      expect.arrayContaining([
        ['A', SAMPLE_MOTION],
        ['B', 'The barrier has been closed seven times.'],
        ['C', 'Building the barrier cost £48 million.'],
      ]),
    );
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await press(page, 'Copy');
    await page.getByText('Copied.').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain(SAMPLE_MOTION);
    await expectFitForAll(page);
    expect(new Set(await tops()).size).toBe(2);
    expect(site.errors).toEqual([]);
  });

  test('a briefing keeps a failed claim and a failed expert, beside its faithfulness', async () => {
    const Policy = {
      queries: ['Ammer flood barrier'],
      turns: [new Response('{}', { status: 400 })],
    };
    const script = { ...SAMPLE_SCRIPT, experts: { ...SAMPLE_SCRIPT.experts, Policy } };
    const { page } = await openWorkbench(site, playDeliberation(script));
    await page.getByRole('radio', { name: 'Expert panel' }).check();
    await page.getByLabel('Question', { exact: true }).fill(SAMPLE_QUESTION);
    await page.getByText(/^About 25 LLM calls.*12 are the model’s exam/).waitFor();
    expect(await axeViolations(page)).toEqual([]);
    await press(page, 'Ask the panel');
    await reportShown(page);
    await page.getByText('3 of 4 claims passed the audit.').waitFor();
    const high = page.getByRole('row', { name: /^High/ }).getByRole('cell');
    expect(await high.allTextContents()).toEqual(['2', '0', '1', '0', '66%']);
    expect(await point(page, 'finance-2').textContent()).toMatch(
      /⚠.*£84 million.*Failed the audit/,
    );
    await page.getByText('This expert’s work was lost to a failure.').waitFor();
    expect(await page.locator('[data-severity=low]').textContent()).toContain('stresses the delay');
    await expectFitForAll(page);
  });
}
