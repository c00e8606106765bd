import { chromium } from 'playwright-core';
import { aptInstall } from './apt';
import { findProgram } from './find-program';
import { output, Stop } from './shell';

export const HOW_TO_INSTALL_CHROMIUM =
  'Chromium is missing: install it ("apt-get install chromium", "brew install --cask chromium"), or name it in PLUMBLINE_CHROMIUM.';

/** Google's own Chrome will not do: it ignores --load-extension. */
export function findChromium(): string | undefined {
  return findProgram(
    process.env.PLUMBLINE_CHROMIUM,
    ['chromium', 'chromium-browser', 'chromium.exe'],
    ['/Applications/Chromium.app/Contents/MacOS/Chromium', chromium.executablePath()],
  );
}

/** Takes the system's package where it may, and otherwise Playwright's build. */
export function installChromium(): void {
  if (findChromium()) return;
  console.error('Installing Chromium for the browser tests…');
  if (!aptInstall(['chromium', 'fonts-liberation']))
    output('playwright-core', ['install', '--no-shell', 'chromium']);
  if (!findChromium()) throw new Stop(HOW_TO_INSTALL_CHROMIUM);
}
