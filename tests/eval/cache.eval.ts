// How long a repeated check takes, through the real workers and the disk.
import { type Figures, type Folders, readRows } from '../../scripts/lib/measuring';
import type { ClaimRow } from './checking';
import { mapRows, withLibrary } from './support';

export default function cache(folders: Folders): Promise<Figures> {
  const rows = readRows<ClaimRow>(folders, 'fool-me-twice', 'claims').slice(0, 15);
  return withLibrary(folders, 'fool-me-twice', async (core) => {
    const times = (cache: 'refresh' | 'use') =>
      mapRows('Timing', rows, async ({ claim }) => {
        const start = performance.now();
        await core.run('check', { text: claim, one_claim: true, cache });
        return Math.round(performance.now() - start);
      }).then((all) => all.toSorted((a, b) => a - b));
    const [fresh, repeated] = [await times('refresh'), await times('use')];
    return {
      'A fresh check, median ms': fresh[7],
      'A hit, median ms': repeated[7],
      'A hit, slowest ms': repeated[14],
    };
  });
}
