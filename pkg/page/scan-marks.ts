import type { Marker } from './marker';
import type { PageText } from './read-range';
import { inSlices, type Work } from './slices';
import type { MarkedClaim } from './states';

type Claim = MarkedClaim & { part: number };

/** A mark that the page has wiped out this often is given up, or it would flicker for good. */
const MOST_RETURNS = 10;

/** The claims of a scan. It hands them to the marker in slices, and restores those that were redrawn. */
export class ScanMarks {
  private readonly claims = new Map<string, Claim>();
  private readonly waiting = new Set<string>();
  /** The marker has dropped these. The next reading tells whether their words are still there. */
  private readonly lost = new Set<string>();
  private readonly returns = new Map<string, number>();
  private readonly gone = new Set<string>();
  private isDrawing = false;

  constructor(
    private readonly marker: Marker,
    private readonly locate: (claim: Claim) => PageText | undefined,
    private readonly events: { onLost(): void; onGone(claimIds: string[]): void },
    private readonly signal: AbortSignal,
  ) {
    marker.onLost((id) => this.lose(id), signal);
  }

  show(part: number, claims: MarkedClaim[]): void {
    for (const claim of claims) {
      if (this.gone.has(claim.id)) continue;
      // Dozens of claims wait at once, and a badge on each would be a wall of spinners.
      const latest = { ...claim, part, quiet: claim.quiet || claim.state === 'pending' };
      const known = this.claims.get(claim.id);
      if (known && isSame(known, latest)) continue;
      this.claims.set(claim.id, latest);
      this.waiting.add(claim.id);
    }
    this.draw();
  }

  /** After a reading: gives up the claims whose sentence has changed, and marks the lost ones again. */
  *mend(): Work {
    const gone = [];
    for (const [id, claim] of this.claims) {
      const returns = this.returns.get(id) ?? 0;
      if (!this.locate(claim) || (this.lost.has(id) && returns >= MOST_RETURNS)) {
        this.marker.forget([id]);
        this.claims.delete(id);
        this.gone.add(id);
        gone.push(id);
      } else if (this.lost.has(id)) {
        this.marker.forget([id]);
        this.returns.set(id, returns + 1);
        this.waiting.add(id);
      }
      this.lost.delete(id);
      yield;
    }
    this.draw();
    if (gone.length > 0) this.events.onGone(gone);
    yield;
  }

  clear(): void {
    this.marker.forget(this.claims.keys());
    for (const kept of [this.claims, this.waiting, this.lost, this.returns, this.gone])
      kept.clear();
  }

  private lose(id: string): void {
    if (!this.claims.has(id)) return;
    this.lost.add(id);
    this.events.onLost();
  }

  private draw(): void {
    if (!this.isDrawing) void inSlices(this.drawing(), this.signal);
  }

  private *drawing(): Work {
    this.isDrawing = true;
    try {
      for (const id of this.waiting) {
        this.waiting.delete(id);
        const claim = this.claims.get(id);
        const reading = claim && this.locate(claim);
        if (reading) this.marker.show(reading, [claim]);
        else this.lose(id);
        yield;
      }
    } finally {
      this.isDrawing = false;
    }
  }
}

function isSame(a: Claim, b: Claim): boolean {
  const fields = ['part', 'start', 'end', 'state', 'source', 'quiet'] as const;
  return fields.every((field) => a[field] === b[field]);
}
