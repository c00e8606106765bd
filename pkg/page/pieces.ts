// Cuts blocks into the pieces by which changes are followed, so that an edit renews one sentence.
import { countWhile } from './dom';
import type { PageText } from './read-range';
import type { Work } from './slices';
import type { Block } from './survey';

/** One sentence, or several where a full stop might be an abbreviation's. The engine finds the real ones. */
export interface Piece extends PageText {
  /** The white space that parts it from the piece before. */
  gap: string;
  /** The text of the piece before, on which its meaning may depend. */
  follows: string;
  element: Element;
  anchors: Block['anchors'];
}

const BREAK =
  /(?<=(?:(?:^|[\s(“"])\p{Ll}{4,}|\p{L}{6}|\d{2}|[%)])[.!?]["”’)]*)\s(?=["“‘(]?\p{Lu})|\n\n|(?<=[。！？])(?![」』”）])/gu;
/** A text with no sentence end is cut at the next word after this. */
const LONGEST_PIECE = 5000;

export function* piecesOf(blocks: Block[]): Work<Piece[]> {
  const pieces: Piece[] = [];
  for (const block of blocks) {
    let [from, gap] = [0, '\n\n'];
    for (const [to, space] of breaksIn(block)) {
      if (to <= from) continue;
      pieces.push({ ...cut(block, from, to), gap, follows: pieces.at(-1)?.text ?? '' });
      [from, gap] = [to + space.length, space];
      yield;
    }
  }
  return pieces;
}

function* breaksIn({ text }: Block): Generator<[at: number, space: string]> {
  for (let from = 0; from < text.length;) {
    const stretch = text.slice(from, from + LONGEST_PIECE);
    const isLast = from + stretch.length === text.length;
    const found = [...stretch.matchAll(BREAK)].map(
      ({ 0: space, index }) => [index, space] as const,
    );
    if (isLast) found.push([stretch.length, '']);
    const lastSpace = stretch.lastIndexOf(' ');
    if (found.length === 0) found.push(lastSpace > 0 ? [lastSpace, ' '] : [stretch.length, '']);
    for (const [at, space] of found) yield [from + at, space];
    const [at, space] = found.at(-1)!;
    from += at + space.length;
  }
}

function cut(block: Block, from: number, to: number): Omit<Piece, 'gap' | 'follows'> {
  const first = countWhile(block.words, ({ end }) => end <= from);
  const beyond = countWhile(block.words, ({ start }) => start < to);
  const anchorsBefore = (at: number): number =>
    countWhile(block.anchors, ({ start }) => start < at);
  return {
    text: block.text.slice(from, to),
    element: block.box.element,
    // In a script without spaces, one run of characters holds many sentences.
    words: block.words.slice(first, beyond).map(({ node, nodeOffset, start, end }) => ({
      node,
      nodeOffset: nodeOffset + Math.max(from - start, 0),
      start: Math.max(start - from, 0),
      end: Math.min(end, to) - from,
    })),
    anchors: block.anchors
      .slice(anchorsBefore(from), anchorsBefore(to))
      .map(({ anchor, start }) => ({ anchor, start: start - from })),
  };
}
