// With `--short`, leaves out the longest tests. With `--prepare`, does only what needs no wasm and runs no test.
import { buildAll } from './lib/build-all';
import { installChromium } from './lib/chromium';
import { installFirefox } from './lib/firefox';
import { getModels } from './lib/get-models';
import { main, run } from './lib/shell';
import { cargo } from './lib/toolchain';

await main(async () => {
  installChromium();
  const extent = process.argv.includes('--short') ? 'short' : 'all';
  if (extent === 'all') installFirefox();
  cargo(['test', '--locked', '--quiet', '--lib', '--no-run']);
  if (process.argv.includes('--prepare')) return;
  await buildAll();
  await getModels(
    extent === 'all'
      ? [
          'tagger',
          'large_judge',
          'multilingual_embedder',
          'multilingual_ranker',
          'multilingual_judge',
        ]
      : ['tagger'],
  );
  cargo(['test', '--locked', '--quiet', '--lib']);
  run('vitest', ['run'], { ...process.env, PLUMBLINE_TESTS: extent });
});
