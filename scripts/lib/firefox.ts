import { aptInstall } from './apt';
import { findProgram } from './find-program';
import { Stop } from './shell';

export const HOW_TO_INSTALL_FIREFOX =
  'Firefox is missing: install it ("apt-get install firefox-esr", "brew install --cask firefox"), or name it in PLUMBLINE_FIREFOX.';

export function findFirefox(): string | undefined {
  return findProgram(
    process.env.PLUMBLINE_FIREFOX,
    ['firefox-esr', 'firefox', 'firefox.exe'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox'],
  );
}

/** Takes the system's package where it may. Elsewhere the Firefox tests are skipped, with a notice. */
export function installFirefox(): void {
  if (findFirefox()) return;
  console.error('Installing Firefox for the browser tests…');
  if (!aptInstall(['firefox-esr'])) throw new Stop(HOW_TO_INSTALL_FIREFOX);
}
