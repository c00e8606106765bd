import type { Entry } from './ledger';
import type { Piece } from './pieces';
import type { Work } from './slices';

/** A sentence that has been replaced this often is a live figure, and each check of it may cost money. */
const MOST_EDITS = 3;

/** Counts how often each sentence has been replaced: by its element, and by its words without their figures. */
export class Repeats {
  private readonly byElement = new WeakMap<Element, number>();
  private readonly byWording = new Map<string, number>();

  /** Takes from `fresh` what is still changing, or has changed too often. */
  *sift(fresh: Set<Piece>, gone: Entry[], isRestless: (piece: Piece) => boolean): Work {
    for (const element of new Set(gone.map(({ piece }) => piece.element)))
      this.byElement.set(element, (this.byElement.get(element) ?? 0) + 1);
    for (const wording of new Set(gone.map(({ piece }) => wordingOf(piece))))
      this.byWording.set(wording, (this.byWording.get(wording) ?? 0) + 1);
    for (const piece of fresh) {
      const edits = Math.max(
        this.byElement.get(piece.element) ?? 0,
        this.byWording.get(wordingOf(piece)) ?? 0,
      );
      if (edits > MOST_EDITS || isRestless(piece)) fresh.delete(piece);
      yield;
    }
  }
}

function wordingOf({ text }: Piece): string {
  return text.replace(/[\d.,:+-]+/g, '');
}
