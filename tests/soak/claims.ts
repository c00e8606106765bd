// Claims about made-up places. No two share a place, so a result shows whose it is.
import type { Verdict } from '../../pkg/core-types';
import type { Random } from '../support/random';

export interface Fact {
  place: string;
  claim: string;
  /** The one sentence that bears on the claim, and who has it. */
  evidence?: { text: string; verdict: Verdict; holder: 'library' | 'source' | 'web' };
}

const SYLLABLES = 'bar cal dun fen gor hal kir lom mar nor pel ros sel tor vin wen'.split(' ');
const PLACE = new RegExp(`\\b(?:${SYLLABLES.join('|')}){4}\\b`, 'gi');
/** A shorter run has no time to wait for a silent LLM. */
export const LONG_RUN = 500;
export const MOST_FACTS = 20_000;

const WORDINGS: ((place: string, figure: number) => string)[] = [
  (place, figure) => `The ${place} bridge opened in ${1800 + figure}.`,
  (place, figure) => `The ${place} orchard has ${figure} pear trees.`,
  (place, figure) => `The ${place} tunnel is ${figure} metres long.`,
  (place, figure) => `The ${place} brewery employs ${figure} people.`,
];

/** No document is on these subjects, so that the judge, which takes most of the time, is spared. */
const UNDOCUMENTED: typeof WORDINGS = [
  (place, figure) => `The ${place} choir gave ${figure} concerts.`,
  (place, figure) => `The ${place} comet returns every ${figure} years.`,
];
const HOLDERS = ['library', 'source', 'web', ...Array<undefined>(4)] as const;

export function makeFacts(count: number, random: Random): Fact[] {
  const places = new Set<string>();
  while (places.size < count) {
    const name = Array.from({ length: 4 }, () => random.pick(SYLLABLES)).join('');
    places.add(name.charAt(0).toUpperCase() + name.slice(1));
  }
  return [...places].map((place): Fact => {
    const holder = random.pick(HOLDERS);
    const [wording, figure] = [
      random.pick(holder ? WORDINGS : UNDOCUMENTED),
      20 + random.below(80),
    ];
    const claim = wording(place, figure);
    const verdict = random.pick(['TRUE', 'FALSE'] as const);
    const text = verdict === 'TRUE' ? claim : wording(place, figure * 2);
    return { place, claim, evidence: holder && { text, verdict, holder } };
  });
}

export function placesIn(text: string): string[] {
  return text.match(PLACE) ?? [];
}
