import { benchDrafts } from '../tests/bench/drafts';
import { benchHistory } from '../tests/bench/history';
import { benchLibrary } from '../tests/bench/library';
import { benchLimits } from '../tests/bench/limits';
import { benchPages } from '../tests/bench/pages';
import { benchScans } from '../tests/bench/scans';
import { benchFirefox, benchSpeed } from '../tests/bench/speed';
import { benchMemory } from '../tests/bench/speed/memory';
import { benchSearch } from '../tests/bench/speed/search';
import { buildAll } from './lib/build-all';
import { measure, printFigures } from './lib/measuring';
import { chosen } from './lib/shell';

const BENCHMARKS = {
  speed: benchSpeed,
  firefox: benchFirefox,
  search: benchSearch,
  memory: benchMemory,
  library: benchLibrary,
  drafts: benchDrafts,
  history: benchHistory,
  limits: benchLimits,
  pages: benchPages,
  scans: benchScans,
};

await measure(async (folders, names) => {
  const benchmarks = chosen('benchmark', BENCHMARKS, names);
  await buildAll();
  for (const [, bench] of benchmarks)
    for await (const [heading, figures] of bench(folders)) printFigures(heading, figures);
});
