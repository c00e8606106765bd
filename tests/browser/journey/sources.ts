import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { hoverCard, states } from '../../support/browser';
import { serveJson } from '../../support/json-server';
import { startLlmServer } from '../../support/llm-server';
import { scriptedAnswer } from '../../support/scripted-llm';
import { check, closePages, extension, fillInLlm, hub } from './shared';

const KEY = 'endpoint-key-0123456789';
const TUNNEL = 'The Varde tunnel opened in 1987.';

describe('the settings', () => {
  const { home } = extension;
  beforeEach(closePages);

  test('a JSON endpoint is set up, tested and used, and its key goes nowhere else', async () => {
    const origin = await serveJson(({ headers }) =>
      headers.authorization === `Bearer ${KEY}`
        ? [200, { results: [{ id: 't', title: 'Tunnels', body: `${TUNNEL} It has two lanes.` }] }]
        : [401, { error: 'unknown key' }],
    );
    const form = home.locator('.endpoint');
    await extension.saveSettings(async () => {
      // No driver can answer the browser's prompt.
      await home.evaluate(
        'asked = []; chrome.permissions.request = async ({ origins }) => !asked.push(...origins); 0',
      );
      await home.getByLabel('Add a search server').selectOption('json');
      await form.getByLabel('Address').fill(origin);
      await form.getByRole('button', { name: 'Test connection' }).click();
      expect(await form.getByRole('alert').textContent()).toMatch(/key/);
      expect(await home.evaluate('asked')).toEqual(['http://127.0.0.1/*']);

      await form.getByLabel('Key', { exact: true }).fill(KEY);
      await form.getByText('Advanced').click();
      await form.getByLabel('Name in results').pressSequentially('City archive');
      await form.getByPlaceholder('text', { exact: true }).fill('body');
      await form.getByRole('button', { name: 'Test connection' }).click();
      await form.getByRole('status').getByText('City archive').waitFor();
    });

    const page = await check(`<p>${TUNNEL}</p>`);
    await expect.poll(() => states(page)).toEqual(['TRUE']);
    const card = await (await hoverCard(page)).innerHTML();
    expect(card).toContain('City archive');
    expect(JSON.stringify([card, extension.log, hub.requests])).not.toContain(KEY);

    await extension.saveSettings(async () => {
      expect(await form.getByLabel('Key', { exact: true }).inputValue()).toBe(KEY);
      await form.getByLabel('Address').fill('http://127.0.0.1:1');
      await expect.poll(() => form.getByLabel('Key', { exact: true }).inputValue()).toBe('');
      await form.getByRole('button', { name: 'Remove' }).click();
    });
  });

  test('an origin that is none is refused, and the saved settings stay', async () => {
    await home.reload();
    const saved = await home.getByLabel('Local origins').inputValue();
    await home.getByLabel('Local origins').fill('not an origin');
    await home.locator('button.primary').click();
    await home.getByRole('alert').waitFor();
    await home.reload();
    expect(await home.getByLabel('Local origins').inputValue()).toBe(saved);
  });

  test('the first test of a model sets the exam, and its result is kept', async () => {
    let answer = scriptedAnswer();
    const llm = await startLlmServer({ answer: (question) => answer(question) });
    onTestFinished(llm.close);
    async function fillIn(): Promise<void> {
      await home.reload();
      await fillInLlm(home, llm.url);
    }
    await fillIn();
    await home.getByRole('button', { name: 'Test connection' }).click();
    await home.getByText('Model exam: passed, 12 of 12 right').waitFor();

    const calls = llm.requests.length;
    await home.getByRole('button', { name: 'Forget recent results' }).click();
    await home.getByText('Forgotten').waitFor();
    await fillIn();
    await home.getByText('Model exam: passed').waitFor();
    expect(llm.requests).toHaveLength(calls);

    answer = () => ({ citations: [], explanation: '?', verdict: 'uncertain', confidence: 0.5 });
    await home.getByRole('button', { name: 'Run the exam again' }).click();
    await home.getByText('Model exam: failed').waitFor();
    expect(await home.locator('.exam li').count()).toBeGreaterThan(1);
    await home.reload();
  });
});
