import type { Mark } from './mark';
import { LOOKS } from './states';

/** Results that follow another within this time are summed up at its end. */
const PAUSE_MS = 10_000;
/** Results that come together are told together. */
const GATHER_MS = 100;

/** Tells a screen reader of results, without drowning the article that it is reading. */
export class Announcer {
  readonly element = document.createElement('div');
  private readonly news = new Set<Mark>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(signal: AbortSignal) {
    this.element.className = 'announcer';
    this.element.role = 'status';
    signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  tell(mark: Mark): void {
    if (mark.isQuiet) return;
    // The user has just asked for this one, and waits for its result.
    if (mark.state === 'pending') {
      clearTimeout(this.timer);
      this.timer = undefined;
      this.element.textContent = mark.badge.ariaLabel;
    } else {
      this.news.add(mark);
      this.timer ??= setTimeout(() => this.speak(), GATHER_MS);
    }
  }

  private speak(): void {
    const marks = [...this.news].filter(({ badge }) => badge.isConnected);
    this.news.clear();
    this.timer = undefined;
    if (!marks[0]) return;
    this.element.textContent = marks.length === 1 ? marks[0].badge.ariaLabel : summaryOf(marks);
    this.timer = setTimeout(() => this.speak(), PAUSE_MS);
  }
}

function summaryOf(marks: Mark[]): string {
  const counts = new Map<string, number>();
  for (const { state } of marks) {
    const { label } = LOOKS[state];
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  const parts = Array.from(counts, ([label, count]) => `${count} ${label}`);
  return `${marks.length} claims marked: ${parts.join(', ')}`;
}
