import { documentOf } from './dom';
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

/** With the colours written out: for a `var()`, a browser would work out each rule for each element. */
export function highlightRules(theme: Theme): string {
  const rules = Object.entries(LOOKS).map(([look, [tone, wash, line]]) => {
    const colour = theme[tone] ?? TONES[tone];
    const underline = line ? `text-decoration:underline ${line} ${colour}` : '';
    return `::highlight(plumbline-${look}){background-color:color-mix(in srgb,${colour} ${wash}%,transparent);${underline}}`;
  });
  return rules.join('');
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
