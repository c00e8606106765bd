import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { serveModels } from '../../../scripts/lib/mirror';
import { giveMemory } from '../../support/browser';
import { startLlmServer } from '../../support/llm-server';
import { scriptedAnswer } from '../../support/scripted-llm';
import { extension, hub, mirror } from './shared';

describe('stored settings', () => {
  const { home } = extension;
  let before: { engine: object };

  /** Returns what is stored, after putting `settings` in its place. */
  const stored = (settings?: object) =>
    home.evaluate<typeof before>(`new Promise((resolve) => {
      indexedDB.open('settings').onsuccess = ({ target: { result } }) => {
        const store = result.transaction('bytes', 'readwrite').objectStore('bytes');
        const json = ${JSON.stringify(JSON.stringify(settings))};
        if (json) store.put(new TextEncoder().encode(json), 'preferences');
        const read = store.get('preferences');
        store.transaction.oncomplete = () => resolve(JSON.parse(new TextDecoder().decode(read.result)));
      };
    })`);

  beforeAll(async () => void (before = await stored()));

  afterAll(async () => {
    await stored(before);
    await extension.saveSettings();
  });

  test('of format 1 are shown whole, and saved as they were', async () => {
    const llm = await startLlmServer({ answer: scriptedAnswer() });
    onTestFinished(llm.close);
    const { origin } = new URL(llm.url);
    const fixture = JSON.parse(
      readFileSync('tests/fixtures/settings-format-1.json', 'utf8')
        .replace('https://mirror.example', mirror.url)
        .replace(/https:\/\/\w+\.example(?=["/])/g, origin),
    );
    await stored(fixture);
    await extension.saveSettings();
    await home.getByText('Model exam: passed').waitFor();
    expect(await stored()).toEqual(fixture);

    const shown = await home
      .locator('input:not([type=checkbox]), select')
      .evaluateAll((fields) => fields.map((field) => (field as HTMLInputElement).value));
    const { sources, llm: account, trace, crossref, spending } = fixture.engine;
    const typed = [...sources, account, trace.otlp, crossref, spending]
      .flatMap((part) => Object.entries(part))
      .flatMap(([key, value]) => (key === 'kind' || value === true ? [] : String(value)));
    expect(shown).toEqual(expect.arrayContaining([...typed, mirror.url, 'stronger-model']));
    const ticks = {
      'Anonymise everything': true,
      'Include my text': true,
      'Let automatic scans spend': true,
      'Keep a history': false,
      'Keep traces': false,
    };
    for (const [name, isOn] of Object.entries(ticks))
      expect(await home.getByLabel(name).isChecked(), name).toBe(isOn);
    await home.getByRole('button', { name: 'Remove news.example.org' }).waitFor();
    const library = await extension.open(extension.url('library.html'));
    expect(await library.getByRole('checkbox', { name: 'Sample library' }).isChecked()).toBe(true);
    await library.close();
  });

  // They are not saved, which would fetch the large judge.
  test('with a judge, other languages and web searches are shown whole', async () => {
    const fixture = JSON.parse(
      readFileSync('tests/fixtures/settings-after-0.1.json', 'utf8').replace(
        /https:\/\/\w+\.example(?=["/])/g,
        mirror.url,
      ),
    );
    await stored(fixture);
    await home.reload();
    await home.getByRole('button', { name: 'Remove desk.example.org' }).waitFor();
    for (const name of ['Large judge', 'Search the web with this key', "Tavily's trial"])
      expect(await home.getByLabel(name).isChecked(), name).toBe(true);
    const shown = await home
      .locator('input:not([type=checkbox])')
      .evaluateAll((fields) => fields.map((field) => (field as HTMLInputElement).value));
    const { sources, llm } = fixture.engine;
    expect(shown).toEqual(
      expect.arrayContaining([sources[0].url, sources[1].model, llm.workspace]),
    );
    expect(await stored()).toEqual(fixture);
  });

  test('from before there were caps open with the default caps', async () => {
    await stored({ ...before, engine: { ...before.engine, spending: undefined } });
    await home.reload();
    expect(await home.getByLabel('for each page').inputValue()).toBe('100');
    expect(await home.getByLabel('Let automatic scans spend').isChecked()).toBe(false);
  });

  test('that name no judge keep the light one, and are offered the large one until they choose', async () => {
    await stored({ ...before, engine: { ...before.engine, judge: undefined } });
    const page = await extension.open('about:blank');
    onTestFinished(() => page.close());
    await giveMemory(page, 8);
    await page.goto(extension.url('setup.html'));
    expect(await page.getByLabel('Light judge').isChecked()).toBe(true);
    expect(await page.locator('.judges .size').allTextContents()).toEqual(['879 MB', 'Installed']);

    await page.goto(extension.url('panel.html'));
    expect(await page.locator('.offer').textContent()).toContain('879 MB');
    await page.getByRole('button', { name: 'Keep the light judge' }).click();
    await page.locator('.offer').waitFor({ state: 'detached' });
    expect((await stored()).engine).toMatchObject({ judge: 'light' });
  });

  test('that go back to the light judge give up the download of the large one', async () => {
    const { handler } = hub;
    onTestFinished(() => void (hub.handler = handler));
    // The mirror never answers, so only the extension can end this request.
    const givenUp = new Promise((resolve) => {
      hub.handler = (request, response) =>
        request.method === 'GET' && /v3-large/.test(request.url!)
          ? response.on('close', resolve)
          : serveModels(request, response);
    });
    await home.reload();
    await home.getByLabel('Large judge').check();
    await home.getByRole('button', { name: 'Download 879 MB and start' }).click();
    await home.getByText('Downloading the large judge').waitFor();

    await extension.saveSettings((page) => page.getByLabel('Light judge').check());
    await givenUp;
    expect(await home.getByText('Downloading the large judge').count()).toBe(0);
  });

  test('of a later format are refused, and left as they are', async () => {
    const later = await stored({ ...before, version: 2 });
    await home.reload();
    expect(await home.getByRole('alert').textContent()).toContain('newer Plumbline');
    expect(await stored()).toEqual(later);
  });
});
