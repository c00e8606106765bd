import { buildAll } from './lib/build-all';
import { installChromium } from './lib/chromium';
import { installFirefox } from './lib/firefox';
import { getModels } from './lib/get-models';
import { main, run } from './lib/shell';
import { cargo } from './lib/toolchain';

await main(async () => {
  installChromium();
  installFirefox();
  await buildAll();
  await getModels();
  cargo(['test', '--locked', '--quiet']);
  run('vitest', ['run']);
});
