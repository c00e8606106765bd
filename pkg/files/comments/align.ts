// Finds the draft's words in a Word file's body. The two differ: the draft has the headers, notes
// and text boxes too, its tables are written out, and its headings and list items have signs.
import { diffArrays } from 'diff';

export interface Span {
  start: number;
  end: number;
}

interface Token extends Span {
  text: string;
}

/** Beyond this many differences in one stretch, its comments go before it. */
const MOST_EDITS = 4000;
const TOKEN = /\p{L}[\p{L}\p{M}\u00ad]*|\p{N}+|[^\s\u00ad\u200b]/gu;

/** Each span of `draft` as one of `body`. Words that the body lacks get the empty span before them. */
export function anchorsOf(draft: string, body: string, spans: Span[]): Span[] {
  const pairs = pairedTokens(linesOf(draft), linesOf(body));
  return spans.map(({ start, end }) => {
    const within = pairs.filter(([own]) => own.start < end && own.end > start);
    const [first, last] = [within[0], within.at(-1)];
    if (first && last) return { start: carried(first, start), end: carried(last, end) };
    const before = pairs.findLast(([own]) => own.end <= start)?.[1].end ?? 0;
    return { start: before, end: before };
  });
}

/** A span may end inside a token, as in a script that has no spaces. */
function carried([own, other]: [Token, Token], offset: number): number {
  return offset >= own.end ? other.end : other.start + Math.max(offset - own.start, 0);
}

function linesOf(text: string): Token[][] {
  const lines = Array.from(text.matchAll(/[^\r\n]+/g), (line) =>
    Array.from(line[0].matchAll(TOKEN), ({ 0: word, index }) => ({
      text: word.replaceAll('\u00ad', ''),
      start: line.index + index,
      end: line.index + index + word.length,
    })),
  );
  return lines.filter((tokens) => tokens.length > 0);
}

/** Whole lines are paired first, so that a note's words are not taken for the next paragraph's. */
function pairedTokens(ours: Token[][], theirs: Token[][]): [Token, Token][] {
  const wording = (line: Token[]): string =>
    line
      .map(({ text }) => text)
      .join(' ')
      .replace(/^(?:[#-] )+/, '');
  const stretch = (own: Token[][], other: Token[][]): [Token, Token][] => {
    const [a, b] = [own.flat(), other.flat()];
    const same = matches(...([a, b].map((all) => all.map(({ text }) => text)) as Two<string[]>));
    return same.map(([at, otherAt]) => [a[at], b[otherAt]] as Two<Token>);
  };
  const stretches = [];
  let [done, otherDone] = [0, 0];
  const end: Two<number> = [ours.length, theirs.length];
  for (const [at, otherAt] of [...matches(ours.map(wording), theirs.map(wording)), end]) {
    stretches.push(
      stretch(ours.slice(done, at), theirs.slice(otherDone, otherAt)),
      stretch(ours.slice(at, at + 1), theirs.slice(otherAt, otherAt + 1)),
    );
    [done, otherDone] = [at + 1, otherAt + 1];
  }
  return stretches.flat();
}

type Two<Item> = [Item, Item];

/** The places, in each list, of the items that both have in the same order. */
function matches(ours: string[], theirs: string[]): Two<number>[] {
  const same: Two<number>[] = [];
  if (ours.length === 0 || theirs.length === 0) return same;
  let [at, otherAt] = [0, 0];
  const steps = diffArrays(ours, theirs, { maxEditLength: MOST_EDITS }) ?? [];
  for (const { added, removed, count } of steps) {
    if (added) otherAt += count;
    else if (removed) at += count;
    else for (let left = count; left > 0; left--) same.push([at++, otherAt++]);
  }
  return same;
}
