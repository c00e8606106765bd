import { afterAll, describe, expect, test } from 'vitest';
import { hoverCard, states } from '../../support/browser';
import { serveJson } from '../../support/json-server';
import { expectAccessibleAtAnyWidth } from './axe';
import { check, closePages, downloaded, extension, file, press } from './shared';

const TUNNEL = 'The Varde tunnel opened in 1987.';

describe('the list of domains', () => {
  const { home } = extension;
  afterAll(closePages);

  test('blocks a source, is shared as a file, and shows on the card', async () => {
    const url = 'https://www.varde.example/tunnels';
    const results = [{ id: 't', title: 'Tunnels', text: `${TUNNEL} It has two lanes.`, url }];
    const origin = await serveJson(() => [200, { results }]);
    await extension.saveSettings(async () => {
      // No driver can answer the browser's prompt.
      await home.evaluate('chrome.permissions.request = async () => false; 0');
      await home.getByLabel('Add a search server').selectOption('json');
      await home.getByLabel('Address').fill(origin);
    });
    await press(home, 'Add a domain');
    await home.getByLabel('Domain', { exact: true }).fill('varde.example');
    await home.getByLabel('Standing').selectOption('Trusted');
    await home.getByLabel('Owner').fill('Varde Holdings');
    await home.keyboard.press('Enter');
    await home.getByText('Trusted · Owner: Varde Holdings').waitFor();
    const shared = await downloaded(home, 'Export the list');

    await press(home, 'Edit varde.example');
    await home.getByLabel('Standing').selectOption('Blocked');
    await expectAccessibleAtAnyWidth(home);
    await press(home, 'Keep this note');
    await home.getByText('Blocked · Owner').waitFor();
    const blocked = await check(`<p>${TUNNEL}</p>`);
    await expect.poll(() => states(blocked)).toEqual(['UNCERTAIN']);

    await home.bringToFront();
    await home.getByLabel('Import a list').setInputFiles(file('list.json', '{"domains": 3'));
    await home.getByRole('alert').waitFor();
    await home.getByLabel('Import a list').setInputFiles(file('list.json', shared));
    await home.getByText('Trusted · Owner').waitFor();
    const trusted = await check(`<p>${TUNNEL}</p>`);
    await expect.poll(() => states(trusted)).toEqual(['TRUE']);
    expect(await (await hoverCard(trusted)).textContent()).toContain('Varde Holdings');

    await extension.saveSettings(async () => {
      await press(home, 'Remove varde.example');
      await home.getByText('0 domains').waitFor();
      await press(home.locator('.endpoint'), 'Remove');
    });
  });
});
