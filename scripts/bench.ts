import { benchLibrary } from '../tests/bench/library';
import { buildAll } from './lib/build-all';
import { measure, printFigures } from './lib/measuring';

await measure(async (folders) => {
  await buildAll();
  for await (const [heading, figures] of benchLibrary(folders)) printFigures(heading, figures);
});
