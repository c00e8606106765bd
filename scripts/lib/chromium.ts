import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { aptInstall } from './apt';
import { output, Stop } from './shell';

export const HOW_TO_INSTALL_CHROMIUM =
  'Chromium is missing: install it ("apt-get install chromium", "brew install --cask chromium"), or name it in PLUMBLINE_CHROMIUM.';

/** Google's own Chrome will not do: it ignores --load-extension. */
export function findChromium(): string | undefined {
  const onPath = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) =>
      ['chromium', 'chromium-browser', 'chromium.exe'].map((name) => join(folder, name)),
    );
  const candidates = [
    process.env.PLUMBLINE_CHROMIUM,
    ...onPath,
    '/Applications/Chromium.app/Contents/MacOS/Chromium',
    chromium.executablePath(),
  ];
  return candidates.find((path) => path && existsSync(path));
}

/** Takes the system's package where it may, and otherwise Playwright's build. */
export function installChromium(): void {
  if (findChromium()) return;
  console.error('Installing Chromium for the browser tests…');
  if (!aptInstall(['chromium', 'fonts-liberation']))
    output('playwright-core', ['install', '--no-shell', 'chromium']);
  if (!findChromium()) throw new Stop(HOW_TO_INSTALL_CHROMIUM);
}
