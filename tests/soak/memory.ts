// The browser's resident memory, over a stretch in which nothing is killed.
import { quantile } from '../../scripts/lib/measuring';
import { output, Stop } from '../../scripts/lib/shell';
import type { Session } from './session';
import type { Tally } from './tally';

const MOST_GROWTH = 0.05;

export class Memory {
  private readonly samples = {
    "the extension's process": [] as number[],
    'all other processes': [] as number[],
  };

  count = 0;

  async sample(session: Session): Promise<void> {
    const listing = output('ps', ['-o', 'rss=', '-p', (await session.processes()).join()]);
    if (!listing) throw new Stop('The soak needs "ps" to measure memory.');
    const sizes = listing.split('\n').map((kibibytes) => (Number(kibibytes) * 1024) / 1e6);
    this.count++;
    // It holds the models.
    const largest = Math.max(...sizes);
    this.samples["the extension's process"].push(largest);
    this.samples['all other processes'].push(sizes.reduce((sum, size) => sum + size) - largest);
  }

  /** Compares the median of the first third with that of the last. */
  judge(tally: Tally): void {
    for (const [name, sizes] of Object.entries(this.samples)) {
      const third = Math.ceil(sizes.length / 3);
      const early = quantile(sizes.slice(0, third), 0.5);
      const late = quantile(sizes.slice(-third), 0.5);
      const change = `${early.toFixed(0)} MB, then ${late.toFixed(0)} MB`;
      tally.note('Memory after warm-up', name, change);
      if (!(late <= early * (1 + MOST_GROWTH))) tally.breach('flat', `${name}: ${change}`);
    }
  }
}
