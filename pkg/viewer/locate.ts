// Finds the very words that were checked. A verdict that cannot be placed for sure is not shown.
import type { PublishedVerdict } from './publication';

export interface Span {
  start: number;
  end: number;
}

type Anchor = Pick<PublishedVerdict, 'words' | 'before' | 'after' | 'claim'>;

const SENTENCE_END = /[.!?]["'”’)\]]*(?:\s|$)|\n\s*\n/;
/** More than any context that is published. */
const REACH = 1000;

/** Where the words stand in the same sentence as when they were checked. */
export function locate(text: string, anchor: Anchor): Span | undefined {
  const [before, after] = [squeeze(anchor.before), squeeze(anchor.after)];
  // "He resigned" was checked with a name from the text before it, which must then be the same too.
  const leansOnContext = !squeeze(anchor.words).includes(squeeze(anchor.claim).replace(/\.$/, ''));
  const pattern = anchor.words.trim().split(/\s+/).map(literal).join('\\s+');
  const places = Array.from(text.matchAll(new RegExp(pattern, 'g')), ({ 0: words, index }) => {
    const end = index + words.length;
    const leading = text.slice(Math.max(index - REACH, 0), index);
    const trailing = text.slice(end, end + REACH);
    const [sameBefore, sameAfter] = [
      squeeze(leading).endsWith(before),
      squeeze(trailing).startsWith(after),
    ];
    const holds =
      opensAlike(anchor.before, leading) &&
      closesAlike(words + anchor.after, words + trailing, words.length) &&
      (sameBefore || !leansOnContext);
    return { start: index, end, holds, likeness: Number(sameBefore) + Number(sameAfter) };
  });
  const [best] = places.filter(({ holds }) => holds).sort((a, b) => b.likeness - a.likeness);
  return best && { start: best.start, end: best.end };
}

/** Published context may have been cut short inside the sentence. */
function opensAlike(published: string, onPage: string): boolean {
  const pieces = published.split(SENTENCE_END);
  const then = squeeze(pieces.at(-1) ?? '');
  const now = squeeze(onPage.split(SENTENCE_END).at(-1) ?? '');
  return then === now || (mayBeCut(pieces) && now.endsWith(then));
}

function closesAlike(published: string, onPage: string, wordsLength: number): boolean {
  // From the words' own closing marks, which may be what ends the sentence.
  const from = published.slice(0, wordsLength).search(/[^\p{L}\p{N}]*$/u);
  const pieces = published.slice(from).split(SENTENCE_END);
  const then = squeeze(pieces[0] ?? '');
  const now = squeeze(onPage.slice(from).split(SENTENCE_END)[0] ?? '');
  return then === now || (mayBeCut(pieces) && now.startsWith(then));
}

const SHORTEST_CUT_CONTEXT = 20;

function mayBeCut([first = '', ...others]: string[]): boolean {
  return others.length === 0 && first.length >= SHORTEST_CUT_CONTEXT;
}

function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function literal(word: string): string {
  return word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
