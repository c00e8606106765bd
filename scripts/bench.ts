import { benchLibrary } from '../tests/bench/library';
import { benchPages } from '../tests/bench/pages';
import { buildAll } from './lib/build-all';
import { measure, printFigures } from './lib/measuring';
import { Stop } from './lib/shell';

const BENCHMARKS = { library: benchLibrary, pages: benchPages };

await measure(async (folders, names) => {
  const known = Object.keys(BENCHMARKS);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new Stop(`There is no benchmark "${unknown}". Choose from: ${known.join(', ')}.`);
  await buildAll();
  for (const [name, bench] of Object.entries(BENCHMARKS)) {
    if (names.length > 0 && !names.includes(name)) continue;
    for await (const [heading, figures] of bench(folders)) printFigures(heading, figures);
  }
});
