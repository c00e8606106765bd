/** All that a page gets to know of a claim's result. */
export type MarkState =
  | 'TRUE'
  | 'FALSE'
  | 'TRUE_said'
  | 'FALSE_said'
  | 'UNCERTAIN'
  | 'not_checkable'
  | 'pending'
  | 'paused'
  | 'failed'
  | 'edited'
  | 'link_supported'
  | 'link_weak'
  | 'link_unsupported'
  | 'link_dead'
  | 'link_unread';

export interface MarkedClaim {
  id: string;
  /** Its span in the text that was read, in UTF-16 units. */
  start: number;
  end: number;
  state: MarkState;
  /** Named on the badge, after the state: "FALSE · Reuters". */
  source?: string;
  /** The badge's tooltip and description: "Two independent sources: news reports". */
  sourcing?: string;
  /** A faint mark with no badge. A click on its words still opens the card. */
  quiet?: boolean;
}

const CROSS = 'M2.8 2.8l6.4 6.4M9.2 2.8 2.8 9.2';

/** Each state has its own words and its own shape, a stroke on a 12 by 12 grid. */
export const LOOKS: Record<MarkState, { label: string; icon: string }> = {
  TRUE: { label: 'TRUE', icon: 'M2 6.5 4.8 9.2 10 3' },
  FALSE: { label: 'FALSE', icon: CROSS },
  // Not a tick: where there is room for the icon alone, it must not say that the words are so.
  TRUE_said: { label: 'TRUE · was said', icon: 'M4.2 3v3L2.8 9M9.2 3v3L7.8 9' },
  FALSE_said: { label: 'FALSE · said otherwise', icon: CROSS },
  UNCERTAIN: {
    label: 'UNCERTAIN',
    icon: 'M3.7 3.9a2.3 2.3 0 1 1 3.5 2C6.4 6.4 6 6.7 6 7.5M6 10.3v.1',
  },
  not_checkable: { label: 'Not checkable', icon: 'M2.5 6h7' },
  pending: { label: 'Checking', icon: 'M6 1.5A4.5 4.5 0 1 1 1.5 6' },
  paused: { label: 'Not checked yet', icon: 'M4 2.5v7M8 2.5v7' },
  failed: { label: 'Check failed', icon: 'M6 1.8v5M6 10v.1' },
  edited: { label: 'Edited', icon: 'M2 10l.6-2.4L8.2 2 10 3.8 4.4 9.4z' },
  // No tick and no cross: that a source says so is not a verdict.
  link_supported: { label: 'Link says this', icon: 'M2.5 4h7M2.5 8h7' },
  link_weak: { label: 'Link partly says this', icon: 'M1.8 7c1.4-4 2.8-2 4.2-1s2.8 3 4.2-1' },
  link_unsupported: { label: 'Link does not say this', icon: 'M2 4h8M2 8h8M8 1.5l-4 9' },
  link_dead: { label: 'Dead link', icon: 'M1.5 10.5l3-3M7.5 4.5l3-3M3.5 3.5l5 5' },
  link_unread: { label: 'Link not read', icon: 'M2 6h.1M6 6h.1M10 6h.1' },
};

const LONGEST_SOURCE = 22;

/** As much of a source's name as a badge has room for. */
export function shortSource(source: string): string {
  const letters = [...source.trim()];
  if (letters.length <= LONGEST_SOURCE) return letters.join('');
  return `${letters
    .slice(0, LONGEST_SOURCE - 1)
    .join('')
    .trimEnd()}…`;
}
