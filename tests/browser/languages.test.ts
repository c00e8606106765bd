// The offer of other languages, and an interview in one, in the extension. All texts are made up.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { serveModels, startMirror } from '../../scripts/lib/mirror';
import { Extension } from '../support/browser';
import { expectAccessible } from './journey/axe';

const SOURCE = 'Die Brücke von Osk kostete 3,7 Millionen Euro.';
const REPORT = `Der Stadtrat hat am Montag seinen Bericht über den Verkehr vorgelegt. ${SOURCE}`;
const CLAIM = 'Die Brücke von Osk kostete 3,7 Milliarden Euro.';
const PAGE = `<!doctype html><html lang="de"><title>Osk</title><article><p>${CLAIM}
  Der Hafen von Osk wurde im Jahr 1911 gebaut, und er hat heute mehr als 40 Boote.</p></article>`;
const DOWNLOAD = /^Download 1\d{3} MB and check again/;

const requests: string[] = [];
const [extension, mirror] = await Promise.all([
  Extension.launch(),
  startMirror((request, response) => {
    requests.push(request.url);
    return serveModels(request, response);
  }),
]);
afterAll(() => Promise.all([extension.close(), mirror.close()]));

async function shelve(name: string, text: string, isInterview = false): Promise<void> {
  const library = await extension.open(extension.url('library.html'));
  await library.getByLabel('Interviews: hide their names').setChecked(isInterview);
  await library
    .getByLabel('Add files')
    .setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  await library.getByRole('link', { name: name.replace('.txt', ''), exact: true }).waitFor();
  await library.close();
}

beforeAll(async () => {
  await extension.saveSettings(async (home) => {
    await home.evaluate('chrome.permissions.request = async () => false; 0');
    await home.getByLabel('Wikipedia').uncheck();
    await home.locator('.advanced > summary').click();
    await home.getByLabel('Model mirror').fill(mirror.url);
  });
  await shelve('bericht.txt', REPORT);
});

test('the Names page lets her confirm an interview in German', async () => {
  const text = 'Annegret Brandhuber hat die Fabrik geschlossen, und der wastl ist nicht mehr dort.';
  await shelve('werk.txt', text, true);
  const names = await extension.open(extension.url('names.html'));
  await names.getByRole('button', { name: /review its names/i }).click();
  await names.getByLabel('Fabrik', { exact: true }).uncheck({ timeout: 150_000 });
  await names.getByLabel('A missing name', { exact: true }).fill('wastl');
  await expectAccessible(names);
  await names.getByRole('button', { name: /^Confirm \d/ }).click();
  await expect
    .poll(() => names.locator('.pseudonyms strong').allTextContents())
    .toEqual(['wastl', 'Annegret Brandhuber']);
  await names.close();
});

test('the download is offered once, can be cancelled, and checks again', async () => {
  const desk = await extension.open(extension.url('draft.html'));
  await desk.getByRole('textbox').first().fill(CLAIM);
  await desk
    .getByLabel('Add files')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from(REPORT) });
  await desk.getByText('a', { exact: true }).waitFor();
  await desk.getByRole('button', { name: 'Check the draft' }).click();
  await desk.getByRole('button', { name: DOWNLOAD }).waitFor();

  const panel = await extension.openPanel();
  await extension.pressShortcut(await extension.openMade(PAGE), 'check-page');
  await panel.getByText('2 claims', { exact: true }).waitFor();
  await panel.getByRole('button', { name: DOWNLOAD }).waitFor();
  await expectAccessible(panel);
  expect(requests.join()).not.toMatch(/multilingual|mmarco/i);

  await panel.getByRole('tab', { name: 'Text' }).click();
  await panel.getByLabel('Text to check').fill(CLAIM);
  await panel.getByRole('button', { name: 'Check this text' }).click();
  const card = panel.locator('#checks .claim');
  await card.getByRole('button', { name: DOWNLOAD }).click();
  await card.getByText('Downloading the multilingual embedder').waitFor();
  await card.getByRole('button', { name: 'Cancel the download' }).click();
  await card.getByRole('button', { name: /^Download \d+ MB/ }).click();
  await card.getByRole('button', { name: 'Copy' }).waitFor({ timeout: 500_000 });
  expect(await card.locator('header').textContent()).toContain('FALSE');
  expect(await card.locator('blockquote[lang=de] mark').first().textContent()).toBe(SOURCE);
  await panel.getByRole('tab', { name: 'Page' }).click();
  await panel.locator('#claims').getByText('FALSE', { exact: true }).first().waitFor();

  const { home } = extension;
  await home.bringToFront();
  await home.reload();
  expect(await home.getByLabel(/^Read .*German/).isChecked()).toBe(true);
  await home.getByRole('button', { name: 'Delete these models' }).click();
  await home.getByRole('button', { name: /^Download 1\d{3} MB$/ }).waitFor();
}, 900_000);
