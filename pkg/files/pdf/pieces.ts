import type { Glyph } from './drawing';
import { type Matrix, place } from './geometry';
import type { Sight } from './sight';

/** Text on one baseline. `matrix` leads from a space in which it starts at 0 and has the size 1. */
export interface Piece {
  text: string;
  matrix: Matrix;
  /** In points. */
  width: number;
  font: string;
}

/** Gaps in ems, as pdf.js takes them: one may be a space, and the others end a piece. */
const [OVERLAP, SPACE, WIDE] = [-0.2, 0.1, 0.6];
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}]/u;

/** Joins the glyphs that are seen. Struck ones leave a space, and no gap that could pass for a column's. */
export function piecesOf(glyphs: Glyph[], sights: Map<Glyph, Sight>): Piece[] {
  const pieces: Piece[] = [];
  let open: Piece | undefined;
  let isAfterSpace = false;
  for (const glyph of glyphs) {
    const sight = sights.get(glyph);
    if (sight === 'unseen') open = undefined;
    if (!sight) isAfterSpace = true;
    if (!sight || sight === 'unseen') continue;
    const { matrix, font } = glyph;
    const text = sight === 'struck' ? ' ' : glyph.text;
    const width = glyph.width * Math.hypot(matrix[0], matrix[1]);
    const gap = open?.font === font ? gapAfter(open, matrix) : undefined;
    if (open && gap && gap.ems >= OVERLAP && gap.ems <= WIDE + (isAfterSpace ? 0.1 : 0)) {
      open.text += (gap.ems > SPACE ? ' ' : '') + text;
      open.width += gap.points + width;
    } else pieces.push((open = { text, matrix, width, font }));
    isAfterSpace = false;
  }
  return pieces.map((piece) => ({ ...piece, text: inReadingOrder(piece.text) }));
}

/** Nothing if the glyph is on another baseline, or of another size. */
function gapAfter(piece: Piece, next: Matrix): { points: number; ems: number } | undefined {
  const [a, b, c, d] = piece.matrix;
  const [stretch, size] = [Math.hypot(a, b), Math.hypot(c, d)];
  const [x, y] = place(piece.matrix, piece.width / stretch, 0);
  const [dx, dy] = [next[4] - x, next[5] - y];
  const isAlike = Math.hypot(next[0] - a, next[1] - b, next[3] - d) < 0.05 * size;
  const points = (dx * a + dy * b) / stretch;
  const isOnLine = Math.abs(dy * a - dx * b) / stretch < 0.25 * size;
  return isAlike && isOnLine ? { points, ems: points / size } : undefined;
}

/** Glyphs are painted from the left, whichever way they are read. */
function inReadingOrder(text: string): string {
  if (!RIGHT_TO_LEFT.test(text)) return text;
  return (text.match(/[\p{sc=Latin}\p{Nd}]+(?:[ .,:/-][\p{sc=Latin}\p{Nd}]+)*|[^]/gu) ?? [])
    .reverse()
    .join('');
}
