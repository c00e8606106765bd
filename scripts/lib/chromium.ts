import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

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
  ];
  return candidates.find((path) => path && existsSync(path));
}
