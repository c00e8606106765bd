import type { Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { cardFrame, hoverCard, pressUnderMore, states } from '../../support/browser';
import { serveJson } from '../../support/json-server';
import { expectAccessible, expectAccessibleAtAnyWidth } from './axe';
import { BARRIER, BRIDGE, check, closePages, downloaded, extension, file, press } from './shared';

describe('the record', () => {
  let history: Page;
  const rows = () => history.locator('.rows li').allTextContents();

  async function checked(claim: string, state: string): Promise<Page> {
    const page = await check(`<title>Port Ellery</title><p>${claim}</p>`);
    await expect.poll(() => states(page)).toEqual([state]);
    return page;
  }

  async function reopen(): Promise<void> {
    await history.bringToFront();
    await history.goto(extension.url('history.html'));
    await history.locator('.rows li, .empty').first().waitFor();
  }

  async function deleteEverything(): Promise<void> {
    await press(history, 'Delete everything…');
    await press(history, 'Delete everything');
    await history.getByText('traces are deleted').waitFor();
    await history.getByText('Nothing here yet').waitFor();
  }

  beforeAll(async () => {
    await closePages();
    history = await extension.open(extension.url('history.html'));
    await deleteEverything();
  });

  afterAll(closePages);

  test('every page leads to every other, and so does the side panel', async () => {
    const places = ['draft', 'debate', 'history', 'library', 'names', 'traces', 'setup'];
    const pages = places.map((place) => `${place}.html`);
    const page = await extension.open('about:blank');
    for (const path of [...pages, 'panel.html']) {
      await page.goto(extension.url(path));
      await page.locator('h1').waitFor();
      const links = await page
        .locator('.places a')
        .evaluateAll((all) => all.map((link) => link.getAttribute('href')));
      expect(links, path).toEqual(pages);
    }
    await page.close();
  });

  test('a card overrules its verdict, and copies both with the quote', async () => {
    await checked(BRIDGE, 'TRUE');
    const page = await checked(BARRIER, 'FALSE');
    const card = await hoverCard(page);
    await pressUnderMore(card, 'Review');
    await press(card, 'Overrule…');
    await card.getByRole('radio', { name: 'UNCERTAIN' }).check();
    await card.getByLabel('Reason').fill('The audit leaves out the approach roads.');
    await expectAccessible(page, cardFrame(page));
    await press(card, 'Save my verdict');
    await card.getByText('Your verdict is saved').waitFor();
    await press(card, 'Copy');
    await card.getByText('Copied.').waitFor();

    const notes = await extension.openMade('<textarea></textarea>');
    await notes.locator('textarea').press('ControlOrMeta+V');
    const pasted = await notes.locator('textarea').inputValue();
    for (const part of ['FALSE', 'UNCERTAIN', '£48 million']) expect(pasted).toContain(part);
  });

  test('the history is searched, and an entry has its evidence and takes a note', async () => {
    await reopen();
    expect(await rows()).toEqual([
      expect.stringMatching(/£84 million.*127\.0\.0\.1.*FALSE.*Overruled to UNCERTAIN/),
      expect.stringMatching(/Saltmarsh.*TRUE$/),
    ]);
    await expectAccessibleAtAnyWidth(history);
    await history.getByRole('searchbox').fill('approach roads');
    await expect.poll(rows).toEqual([expect.stringContaining('£84 million')]);
    await history.getByRole('searchbox').fill('');
    await history.getByLabel('Review', { exact: true }).selectOption('Undecided');
    await expect.poll(rows).toEqual([expect.stringContaining('Saltmarsh')]);

    await history.getByRole('link', { name: BRIDGE }).click();
    expect(await history.locator('.entry mark').first().textContent()).toContain('June 1932');
    await history.getByRole('link', { name: 'Port Ellery' }).waitFor();
    await press(history, 'Review');
    await history.getByRole('textbox', { name: 'Note' }).fill('Confirmed by the archive.');
    await press(history, 'Approve');
    await history.getByText('Approval saved').waitFor();
    await expectAccessibleAtAnyWidth(history);
    await history.getByRole('link', { name: 'All entries' }).click();
    await history.getByText('Nothing matches').waitFor();
  });

  test('an export of several waits for consent to the library’s text', async () => {
    await reopen();
    await history.getByRole('checkbox', { name: 'Select all' }).click();
    await press(history, 'Export…');
    await history.getByRole('radio', { name: 'CSV' }).check();
    await press(history, 'Save file');
    expect(await history.getByRole('alert').textContent()).toContain('Audit of the Ammer');
    await expectAccessibleAtAnyWidth(history);
    const csv = await downloaded(history, 'Save with private text');
    for (const quote of ['£48 million', 'June 1932']) expect(csv).toContain(quote);
  });

  test('a backup brings back what was deleted, and a bad line is named', async () => {
    await reopen();
    const listed = await rows();
    const backup = await downloaded(history, 'Back up');
    await history.getByRole('link', { name: BRIDGE }).click();
    await press(history, 'Delete…');
    await press(history, 'Delete');
    await expect.poll(rows).toEqual([listed[0]]);
    await deleteEverything();

    // The blank lines carry the last one into another part of the file.
    const damaged = `${backup}${`${' '.repeat(9999)}\n`.repeat(120)}{"broken`;
    await history.getByLabel('Restore a backup').setInputFiles(file('history.jsonl', damaged));
    await history.getByText('2 added').waitFor();
    expect(await history.getByRole('alert').textContent()).toMatch(/^Line 123:/);
    await expect.poll(rows).toEqual(listed);
  });

  test('with the history and the traces off, a collector gets counts and no text', async () => {
    const sent: string[] = [];
    const collector = await serveJson((_, body) => (sent.push(body), [200, {}]));
    const switchKeeping = async (setup: Page, isOn: boolean) => {
      await setup.getByLabel('Keep a history').setChecked(isOn);
      await setup.getByLabel('Keep traces').setChecked(isOn);
      await setup.getByLabel('Send traces to a collector').setChecked(!isOn);
    };
    await extension.saveSettings(async (setup) => {
      // No driver can answer the browser's prompt.
      await setup.evaluate('chrome.permissions.request = async () => false; 0');
      await switchKeeping(setup, false);
      await setup.getByLabel('Collector’s URL').fill(collector);
      await press(setup, 'Send a test trace');
      await setup.getByText('took an empty trace').waitFor();
    });
    await expectAccessibleAtAnyWidth(extension.home);
    const card = await hoverCard(await checked(BRIDGE, 'TRUE'));
    await expect.poll(() => sent.join()).toContain('hunt');
    expect(sent.join()).not.toContain('Saltmarsh');
    await press(card, 'Copy');
    await card.getByText('Copied.').waitFor();
    await press(card, 'More');
    await card.getByRole('button', { name: 'Edit' }).waitFor();
    expect(await card.getByRole('button', { name: 'Review' }).count()).toBe(0);
    await reopen();
    expect(await rows()).toHaveLength(2);
    await history.getByRole('link', { name: 'Traces' }).click();
    await history.getByText('No traces').waitFor();
    await extension.saveSettings((setup) => switchKeeping(setup, true));
  });
});
