// The desk, with the real models: by keyboard in the demo, then what the extension adds to it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { serveModels, startMirror } from '../../scripts/lib/mirror';
import { root } from '../../scripts/lib/shell';
import { AUDIT, RIGHT, WRONG } from '../support/barrier-story';
import { Extension } from '../support/browser';
import { wordOf } from '../support/files';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { folder } from '../support/site';
import { expectAccessibleAtAnyWidth } from './journey/axe';

let mayAnswer = Promise.resolve();
const [extension, site, llm] = await Promise.all([
  Extension.launch(),
  startMirror((request, response) =>
    (request.url.startsWith('/www/') ? folder(join(root, 'dist')) : serveModels)(request, response),
  ),
  startLlmServer({ answer: () => mayAnswer.then(() => new Response('{}', { status: 400 })) }),
]);
const { home } = extension;

afterEach(async () => {
  for (const page of extension.context.pages()) if (page !== home) await page.close();
});
afterAll(() => Promise.all([extension, site, llm].map((it) => it.close())));

const press = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true }).click();
const field = (page: Page) => page.getByLabel('Draft', { exact: true });
const standing = (page: Page) => page.locator('.desk-count').textContent();
const detail = (page: Page) => page.getByRole('group', { name: 'Findings' });
const checked = (page: Page) => page.locator('.desk-foot').waitFor({ timeout: 150_000 });
const textFile = (name: string, text: string) => ({
  name,
  mimeType: 'text/plain',
  buffer: Buffer.from(text),
});

async function goTo(page: Page, words: string): Promise<void> {
  const count = await page.locator('.desk-line').count();
  const isThere = async () => (await page.locator(':focus').textContent())?.includes(words);
  for (let step = 0; step < count && !(await isThere()); step++) await page.keyboard.press('j');
  expect(await isThere(), words).toBe(true);
}

async function acceptTheRest(page: Page): Promise<void> {
  for (let open; (open = await standing(page)) !== 'Nothing open';) {
    await page.keyboard.press('j');
    await page.keyboard.press('a');
    await expect.poll(() => standing(page)).not.toBe(open);
  }
}

async function signOff(page: Page): Promise<void> {
  await page.getByLabel('Your name').fill('Ida Brandt');
  await page.keyboard.press('Enter');
  await expect.poll(() => standing(page)).toMatch(/^Signed off by Ida Brandt, .*\d\d:\d\d$/);
}

async function exported(page: Page): Promise<Record<string, string>> {
  await press(page, 'Export');
  await press(page, 'Save file');
  const saved = page.waitForEvent('download');
  await press(page, 'Save with private text');
  const parts = Object.entries(unzipSync(readFileSync(await (await saved).path())));
  return Object.fromEntries(parts.map(([name, bytes]) => [name, strFromU8(bytes)]));
}

test('in the demo, the sample is checked, ruled on, corrected and signed off by keyboard', async () => {
  const page = await extension.open(`${site.url}/www/index.html?models=${site.url}`);
  const { keyboard } = page;
  await press(page, 'Check my draft');
  await field(page).fill('A first try.');
  await press(page, 'Check the draft');
  await page.getByText('The draft has no readable source.').waitFor();
  await press(page, 'Load a sample story');
  await page.getByText('Audit of the Ammer flood barrier').waitFor();
  await expectAccessibleAtAnyWidth(page);
  await keyboard.press('Control+Enter');
  await press(page, 'Download and continue');
  await checked(page);
  const groups = await page.locator('.desk-queue summary').allTextContents();
  expect(groups.join()).toMatch(/^ Problems \d, Unconfirmed allegations 1,/);
  await expectAccessibleAtAnyWidth(page);

  await goTo(page, 'never failed');
  expect(await detail(page).locator('del, ins').allTextContents()).toEqual(['never', 'rarely']);
  expect(await detail(page).textContent()).toContain('00:00:10, Tomas Reyne');
  await keyboard.press('s');
  expect(await page.getByRole('dialog').locator('mark').textContent()).toContain('rarely failed');
  await keyboard.press('Escape');
  await keyboard.press('d');
  await keyboard.type('Heard <b>the tape</b>');
  await page.reload();
  await page.locator('.desk-line', { hasText: 'never failed' }).click();
  await page.getByLabel('Why is the finding wrong?').press('Enter');
  await detail(page).getByText('Dismissed', { exact: true }).waitFor();

  await goTo(page, 'Kearsey');
  expect(await detail(page).locator('.desk-forms').first().textContent()).toMatch(
    /Kearsey \/ .*Kearsley/,
  );
  await keyboard.press('e');
  await keyboard.type('Kearsley');
  const corrected = await field(page).inputValue();
  expect(corrected).toContain('by Helen Kearsley, the');
  await field(page).fill(corrected.replace(/Was it.*/, ''));
  await keyboard.press('Control+Enter');
  await detail(page).getByText('Before (problem)').waitFor();
  expect(await page.locator('.desk-removed del').textContent()).toBe('Was it worth the wait?');
  await page.locator('.desk-line', { hasText: 'never failed' }).click();
  await detail(page).getByText('Heard <b>the tape</b>').waitFor();

  await goTo(page, 'second barrier');
  await keyboard.press('o');
  await keyboard.type('Rang the clerk\n');
  await detail(page).getByText('Your own check').waitFor();
  await acceptTheRest(page);
  await signOff(page);
  expect((await exported(page))['word/comments.xml']).toContain('Rang the clerk');

  await press(page, 'Edit');
  await keyboard.type('!');
  await page.getByText('The sign-off is void').waitFor();
  await page.reload();
  expect(await field(page).inputValue()).toContain('!');
  expect(await standing(page)).toBe('Changed since it was checked');
  expect(extension.log).toEqual([]);
}, 300_000);

describe('in the extension', () => {
  const draftOf = async (page: Page, click = {}): Promise<Page> => {
    const opened = extension.context.waitForEvent('page');
    await extension.rightClick(page, { menuItemId: 'check-draft', editable: true, ...click });
    return opened;
  };
  const addAudit = async (page: Page): Promise<void> => {
    await page.getByLabel('Add files').setInputFiles(textFile('audit.txt', AUDIT));
    await page.getByLabel(/^Interview: /).waitFor();
  };
  const entries = async (): Promise<string[]> => {
    const history = await extension.open(extension.url('history.html'));
    await history.locator('.rows li, .empty').first().waitFor();
    return history.locator('.rows li').allTextContents();
  };

  beforeAll(() =>
    extension.saveSettings(async () => {
      // No driver can answer the browser's prompt.
      await home.evaluate('chrome.permissions.request = async () => false; 0');
      await home.getByLabel('Wikipedia').uncheck();
      await home.getByLabel('Provider').selectOption('openai-compatible');
      await home.getByLabel('Address').fill(llm.url);
      await home.getByLabel('Model', { exact: true }).fill(LLM_MODEL);
      await home.locator('.advanced > summary').click();
      await home.getByLabel('Model mirror').fill(site.url);
    }),
  );

  test('"Check this draft" brings the paragraphs of a field, or of an editor in a frame', async () => {
    const both = `${RIGHT}\n\n${WRONG}`;
    const editor = `<body contenteditable><p>${RIGHT}</p><p>${WRONG}</p>`;
    const page = await extension.openMade(
      `<textarea>Not this. ${both}</textarea><iframe srcdoc="${editor}"></iframe>`,
    );
    const asked = llm.requests.length;
    await page.locator('textarea').focus();
    await page.evaluate(`document.activeElement.setSelectionRange(10, 999)`);
    const desk = await draftOf(page);
    expect(await field(desk).inputValue()).toBe(both);
    expect(desk.url()).not.toMatch(/barrier/);
    await desk.reload();
    expect(await field(desk).inputValue()).toBe(both);

    await page.bringToFront();
    await page.frameLocator('iframe').locator('p').first().click();
    await page.keyboard.press('Control+a');
    const frameId = await home.evaluate(async () => {
      const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      const target = { tabId: tab!.id!, allFrames: true };
      const frames = await chrome.scripting.executeScript({ target, func: () => 0 });
      return frames.find(({ frameId }) => frameId > 0)!.frameId;
    });
    expect(await field(await draftOf(page, { frameId })).inputValue()).toBe(both);
    expect(llm.requests.length).toBe(asked);
  });

  test('a private window keeps nothing, and the LLM is asked only once she agrees', async () => {
    const page = await extension.open(extension.url('draft.html?private'));
    const asked = llm.requests.length;
    await field(page).fill(WRONG);
    await addAudit(page);
    await press(page, 'Check the draft');
    await checked(page);
    expect(llm.requests.length).toBe(asked);

    let answer!: () => void;
    mayAnswer = new Promise((resolve) => (answer = resolve));
    await press(page, 'Sources (1)');
    await page.getByLabel(/^Ask my LLM, scripted-model.*It is sent the draft/).check();
    await press(page, 'Check again');
    await expect.poll(() => llm.requests.length).toBeGreaterThan(asked);
    await press(page, 'Cancel');
    answer();
    await page.getByText('The check was cancelled.').waitFor();
    expect(await detail(page).textContent()).toContain('£48 million');
    expect(await page.evaluate('sessionStorage.length')).toBe(0);
    expect(await entries()).toEqual([]);
  });

  test('a Word draft is kept with its sources, opens from the history, and gets its comments', async () => {
    const page = await extension.open(extension.url('draft.html'));
    const body = [RIGHT, WRONG].map((text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`).join('');
    const buffer = Buffer.from(wordOf(body, { 'customXml/own.xml': '<own/>' }));
    await page.getByLabel('Open a draft').setInputFiles({ name: 'a.docx', mimeType: '', buffer });
    await expect.poll(() => field(page).inputValue()).toBe(`${RIGHT}\n\n${WRONG}`);
    await addAudit(page);
    await page.getByLabel('Add files').setInputFiles(textFile('scan.pdf', 'no PDF'));
    await page.getByRole('alert').getByText('scan.pdf').waitFor();
    await press(page, 'Check the draft');
    await checked(page);
    await acceptTheRest(page);
    await signOff(page);
    await expectAccessibleAtAnyWidth(page);

    const again = await extension.open(extension.url('history.html'));
    await again.locator('.rows li', { hasText: 'Signed off by Ida' }).getByRole('link').click();
    expect(await standing(again)).toMatch(/^Signed off/);
    await again.keyboard.press('s');
    expect(await again.getByRole('dialog').textContent()).toContain(RIGHT);
    await again.keyboard.press('Escape');
    const parts = await exported(again);
    expect(parts['customXml/own.xml']).toBe('<own/>');
    expect(parts['word/comments.xml']).toContain('£48 million');

    await press(again, 'Sources (1)');
    await again.getByText('Paste a source').click();
    await again.getByLabel('Its text').fill('The barrier has nine gates.');
    await press(again, 'Add this text');
    await again.getByText('The sign-off is void').waitFor();
    await expect.poll(entries).toEqual([expect.stringContaining('0 open')]);
  });
});
