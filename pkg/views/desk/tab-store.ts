// Holds a story over a reload. Session storage is written at once, and goes with its tab.
import type { Story } from './story';

/** These are large and seldom change, so a keystroke does not write them again. */
const APART = ['sources', 'original', 'report'] as const;

export class TabStore {
  private readonly written = new Map<string, { value: unknown; fits: boolean }>();

  constructor(private readonly name: string) {}

  /** It lacks the parts that did not fit. */
  load(): Partial<Story> | undefined {
    const typed = this.read('typed');
    if (!typed) return undefined;
    const parts = APART.map((part) => [part, this.read(part)]).filter(([, value]) => value);
    return { ...typed, ...Object.fromEntries(parts) } as Partial<Story>;
  }

  /** Whether all of it fitted. */
  save({ sources, original, report, ...typed }: Story): boolean {
    const parts = Object.entries({ typed, sources, report, original });
    if (parts.map(([part, value]) => this.write(part, value)).every(Boolean)) return true;
    if (this.written.get('typed')?.fits) return false;
    // Her own words come first: the rest can be opened or checked again.
    for (const [part, value] of parts.slice(1)) {
      this.write(part, undefined);
      this.written.set(part, { value, fits: !value });
    }
    this.write('typed', { ...typed });
    return false;
  }

  private read(part: string): object | undefined {
    try {
      return JSON.parse(sessionStorage.getItem(`${this.name}.${part}`) ?? '') as object;
    } catch {
      return undefined;
    }
  }

  private write(part: string, value: unknown): boolean {
    const last = this.written.get(part);
    if (last && last.value === value) return last.fits;
    const key = `${this.name}.${part}`;
    let fits = true;
    try {
      // Removed first, so that an older value never stands in for one that does not fit.
      sessionStorage.removeItem(key);
      if (value) sessionStorage.setItem(key, JSON.stringify(value));
    } catch {
      fits = false;
    }
    this.written.set(part, { value, fits });
    return fits;
  }
}
