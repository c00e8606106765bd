// Each test file installs its own server. Arguments name the files to run.
import { buildAll } from './lib/build-all';
import { getModels } from './lib/get-models';
import { main, run } from './lib/shell';

await main(async () => {
  await buildAll();
  await getModels();
  run('vitest', ['run', '--config', 'tests/services/vitest.config.ts', ...process.argv.slice(2)]);
});
