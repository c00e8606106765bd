import { join } from 'node:path';
import { cacheFolder } from '../../pkg/storage/folders';
import { aptInstall } from './apt';
import { findProgram } from './find-program';
import { output, Stop } from './shell';

const OWN_COPY = join(cacheFolder(), 'toolchain', 'firefox');

export const HOW_TO_INSTALL_FIREFOX =
  'Firefox is missing: install it ("apt-get install firefox-esr", "brew install --cask firefox"), or name it in PLUMBLINE_FIREFOX.';

export function findFirefox(): string | undefined {
  return findProgram(
    process.env.PLUMBLINE_FIREFOX,
    ['firefox-esr', 'firefox', 'firefox.exe'],
    ['/Applications/Firefox.app/Contents/MacOS/firefox', join(OWN_COPY, 'bin', 'firefox')],
  );
}

/** Takes the system's package where it may, and otherwise conda-forge's. */
export function installFirefox(): void {
  if (findFirefox()) return;
  console.error('Installing Firefox for the browser tests…');
  if (!aptInstall(['firefox-esr']))
    output('micromamba', ['create', '--yes', '-p', OWN_COPY, '-c', 'conda-forge', 'firefox']);
  if (!findFirefox()) throw new Stop(HOW_TO_INSTALL_FIREFOX);
}
