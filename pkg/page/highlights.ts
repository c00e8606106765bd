import { documentOf } from './dom';
import { blockOf } from './placement';
import type { MarkState } from './states';
import { type Theme, type Tone, TONES } from './theme';

export type Look = MarkState | 'quiet' | 'waiting' | 'active' | 'revealed';

/** Each state has its own line. Each has a wash too, as Firefox before 146 draws no line. */
const LOOKS: Record<Look, [tone: Tone, washPercent: number, line?: string]> = {
  TRUE: ['true', 13, 'solid 2px'],
  TRUE_said: ['true', 13, 'solid 2px'],
  FALSE: ['false', 13, 'wavy 1.5px'],
  FALSE_said: ['false', 13, 'wavy 1.5px'],
  UNCERTAIN: ['uncertain', 15, 'dashed 2px'],
  not_checkable: ['neutral', 5, 'solid 1px'],
  pending: ['neutral', 12, 'dotted 2px'],
  paused: ['neutral', 9, 'dotted 1px'],
  edited: ['neutral', 5, 'dashed 1px'],
  failed: ['warning', 7, 'double 1px'],
  link_supported: ['link', 8, 'solid 1px'],
  link_weak: ['warning', 10, 'dashed 2px'],
  link_unsupported: ['false', 10, 'dashed 2px'],
  link_dead: ['warning', 10, 'wavy 1px'],
  link_unread: ['neutral', 5, 'dashed 1px'],
  quiet: ['uncertain', 5, 'dashed 1px'],
  waiting: ['neutral', 9, 'dotted 1px'],
  active: ['neutral', 16],
  revealed: ['warning', 38],
};

/** Where the words inside an element take on its highlights' styles. No feature test tells. */
const INHERITS = Number(/Chrome\/(\d+)/.exec(globalThis.navigator?.userAgent)?.[1]) >= 134;
const MOST_SCOPES = 60;

/**
 * The rules for the marks of one tree. A rule for all elements has the browser style the whole page
 * again in one long task, so they name only the kinds of element that have had a mark.
 */
export class HighlightRules {
  private readonly scopes = new Set<string>();
  private readonly looks = new Set<Look>(['active', 'revealed']);

  add(scope: string, look: Look): void {
    this.scopes.add(scope);
    this.looks.add(look);
  }

  /** With the colours written out: for a `var()`, a browser would work out each rule for each element. */
  toText(theme: Theme): string {
    const scopes = this.scopes.size > MOST_SCOPES ? ['*'] : [...this.scopes];
    const rules = Array.from(scopes.length > 0 ? this.looks : [], (look) => {
      const [tone, wash, line] = LOOKS[look];
      const colour = theme[tone] ?? TONES[tone];
      const selector = scopes.map((scope) => `${scope}::highlight(plumbline-${look})`).join();
      const underline = line ? `text-decoration:underline ${line} ${colour}` : '';
      return `${selector}{background-color:color-mix(in srgb,${colour} ${wash}%,transparent);${underline}}`;
    });
    return rules.join('');
  }
}

/** A selector for the block that holds a range. It has tags alone, which cannot change under a mark. */
export function scopeOf({ commonAncestorContainer: words }: Range): string {
  let element: Element | null = blockOf(words);
  if (!INHERITS || !element.contains(words)) return '*';
  const tags = [];
  for (; element; element = element.parentElement) tags.unshift(CSS.escape(element.localName));
  return tags.join('>');
}

/** Returns what takes it off again. Markers share each named highlight, and the last one out removes it. */
export function paint(range: Range, look: Look): () => void {
  const view = documentOf(range.startContainer).defaultView;
  // An older browser still shows the badges.
  if (!view?.CSS.highlights) return () => {};
  const name = `plumbline-${look}`;
  const { highlights } = view.CSS;
  const highlight = highlights.get(name) ?? new view.Highlight();
  if (!highlights.has(name)) highlights.set(name, highlight);
  highlight.add(range);
  return () => {
    highlight.delete(range);
    if (highlight.size === 0 && highlights.get(name) === highlight) highlights.delete(name);
  };
}
