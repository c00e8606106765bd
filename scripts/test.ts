import { buildAll } from './lib/build-all';
import { findChromium, HOW_TO_INSTALL_CHROMIUM } from './lib/chromium';
import { getModels } from './lib/get-models';
import { main, run, Stop } from './lib/shell';
import { cargo } from './lib/toolchain';

await main(async () => {
  if (!findChromium()) throw new Stop(HOW_TO_INSTALL_CHROMIUM);
  await buildAll();
  await getModels();
  cargo(['test', '--locked', '--quiet']);
  run('vitest', ['run']);
});
