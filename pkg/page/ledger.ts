// Which of an article's text has been reported, and where on the page that text stands now.
import { countWhile, isOnPage } from './dom';
import type { Piece } from './pieces';
import type { PageText } from './read-range';
import type { Work } from './slices';

/** A piece that was reported. */
export interface Entry {
  piece: Piece;
  part: number;
  /** In its part's text. */
  start: number;
  isGone: boolean;
}

export interface Comparison {
  /** Pieces that are new to the ledger. */
  fresh: Set<Piece>;
  /** Entries whose words have changed or left the page. */
  gone: Entry[];
  /** The share of the reported text that the page still shows. */
  kept: number;
}

export class Ledger {
  private readonly parts = new Map<number, { text: string; entries: Entry[] }>();
  private readonly live = new Set<Entry>();
  /** Characters reported so far. */
  length = 0;

  get entries(): Iterable<Entry> {
    return this.live;
  }

  /** Enters neighbouring pieces as one part. */
  add(part: number, pieces: Piece[]): { text: string; entries: Entry[] } {
    let text = '';
    const entries = pieces.map((piece) => {
      if (text) text += piece.gap;
      const entry = { piece, part, start: text.length, isGone: false };
      text += piece.text;
      this.live.add(entry);
      return entry;
    });
    this.length += text.length;
    this.parts.set(part, { text, entries });
    return { text, entries };
  }

  has(part: number): boolean {
    return this.parts.has(part);
  }

  /** Where a span of a part stands on the page. Nothing, if any of its sentences has gone. */
  locate(part: number, start: number, end: number): PageText | undefined {
    const { text = '', entries = [] } = this.parts.get(part) ?? {};
    const touched = entries.slice(
      countWhile(entries, (entry) => entry.start + entry.piece.text.length <= start),
      countWhile(entries, (entry) => entry.start < end),
    );
    if (touched.length === 0 || touched.some(({ isGone }) => isGone)) return undefined;
    const words = touched.flatMap(({ piece, start }) =>
      piece.words.map((word) => ({ ...word, start: word.start + start, end: word.end + start })),
    );
    return { text, words };
  }

  /** Brings the entries up to date with the article as it now stands. */
  *compare(pieces: Piece[]): Work<Comparison> {
    const unmatched = new Set(this.live);
    const fresh = new Set(pieces);
    const ids = new Map<Node, number>();
    const inNode = ({ words, text }: Piece): string => {
      const { node } = words[0]!;
      if (!ids.has(node)) ids.set(node, ids.size);
      return `${ids.get(node)} ${text}`;
    };
    // A page that draws itself anew has new nodes. The same words count as the same statement only
    // after the same sentence, or "It fell 5%" would take its verdict from Leeds to York.
    const inContext = ({ follows, text }: Piece): string => `${follows}\0${text}`;
    let [kept, all] = [0, 0];
    for (const keyOf of [inNode, inContext]) {
      const waiting = new Map<string, Entry[]>();
      for (const entry of [...unmatched].reverse()) {
        const key = keyOf(entry.piece);
        if (!waiting.get(key)?.push(entry)) waiting.set(key, [entry]);
        yield;
      }
      for (const piece of fresh) {
        const entry = waiting.get(keyOf(piece))?.pop();
        yield;
        if (!entry) continue;
        entry.piece = piece;
        kept += piece.text.length;
        unmatched.delete(entry);
        fresh.delete(piece);
      }
    }
    const renewed = new Set<Node>();
    for (const { words } of this.live.size > 0 ? fresh : []) {
      for (const { node } of words) renewed.add(node);
      yield;
    }
    const gone = [];
    for (const entry of unmatched) {
      all += entry.piece.text.length;
      // Text that is only folded away keeps its verdicts.
      if (stands(entry.piece) && !entry.piece.words.some(({ node }) => renewed.has(node))) continue;
      entry.isGone = true;
      this.live.delete(entry);
      gone.push(entry);
      yield;
    }
    return { fresh, gone, kept: all === 0 ? 1 : kept / (kept + all) };
  }
}

function stands({ text, words }: Piece): boolean {
  return words.every(
    ({ node, nodeOffset, start, end }) =>
      isOnPage(node) && node.data.startsWith(text.slice(start, end), nodeOffset),
  );
}
