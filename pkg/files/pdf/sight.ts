// Which of a page's glyphs a reader sees.
import { blendsIn, type Colour, laidOn, TINY_POINTS, WHITE } from '../colour';
import type { Drawing, Glyph, Shape } from './drawing';
import { boxAround, cross, holds, place, type Point, strip, winding } from './geometry';

export type Sight = 'seen' | 'struck' | 'unseen';

/** Heights in a glyph, in ems above its baseline. A line that strikes it passes between the inner two. */
const [FOOT, LOW, MIDDLE, HIGH, HEAD] = [0.05, 0.14, 0.3, 0.52, 0.62];
const BAND_POINTS = 12;
const MAX_BANDS = 1500;
/** A line over the text that crosses this many glyphs strikes them, however far it runs on. */
const LONG_STRIKE = 12;

const at = (glyph: Glyph, height: number): Point => place(glyph.matrix, glyph.width / 2, height);
const sizeOf = ({ matrix }: Glyph): number => Math.hypot(matrix[2], matrix[3]);
const stretchOf = ({ matrix }: Glyph): number => Math.hypot(matrix[0], matrix[1]);

export function sightOf({ glyphs, shapes }: Drawing): Map<Glyph, Sight> {
  const near = inBands(shapes);
  const inked = glyphs.filter((glyph) => glyph.text.trim());
  const under = (glyph: Glyph, height = MIDDLE): Shape[] => {
    const point = at(glyph, height);
    return near(point).filter((shape) => covers(shape, point));
  };
  const backdrop = (glyph: Glyph, height?: number): Colour | undefined =>
    under(glyph, height)
      .filter(({ order }) => order < glyph.order)
      .reduce<Colour | undefined>((below, { colour }) => laidOn(colour, below), WHITE);
  const pictureAt = (glyph: Glyph): Shape | undefined =>
    under(glyph).findLast(({ kind }) => kind === 'picture');
  const isClear = (glyph: Glyph): boolean => glyph.inks.every((ink) => blendsIn(ink, undefined));

  // A scan's words lie on it in clear type. A picture with more print on it than that is a backdrop.
  const clearLead = new Map<Shape | undefined, number>();
  const printedOn = new Map<Shape | undefined, Glyph[]>();
  for (const glyph of shapes.some(({ kind }) => kind === 'picture') ? inked : []) {
    const picture = pictureAt(glyph);
    clearLead.set(picture, (clearLead.get(picture) ?? 0) + (isClear(glyph) ? 1 : -1));
    if (!picture || isClear(glyph) || picture.order >= glyph.order) continue;
    if (!printedOn.get(picture)?.push(glyph)) printedOn.set(picture, [glyph]);
  }

  const isCovered = (glyph: Glyph): boolean =>
    under(glyph).some((shape) => {
      if (shape.order < glyph.order) return false;
      if (shape.isOpaque) return covers(shape, at(glyph, FOOT)) && covers(shape, at(glyph, HEAD));
      // A picture may be transparent. It is a patch where new words are printed in the same place.
      return printedOn.get(shape)?.some((later) => overlap(glyph, later)) ?? false;
    });

  const isUnseen = (glyph: Glyph): boolean => {
    const isTiny = sizeOf(glyph) <= TINY_POINTS || stretchOf(glyph) <= TINY_POINTS / 2;
    if (isTiny || ![FOOT, MIDDLE, HEAD].some((height) => holds(glyph.clip, at(glyph, height))))
      return true;
    if (isCovered(glyph)) return true;
    if (isClear(glyph)) {
      const picture = pictureAt(glyph);
      return !picture || (clearLead.get(picture) ?? 0) < 0;
    }
    return [MIDDLE, HEAD].every((height) => {
      const behind = backdrop(glyph, height);
      return glyph.inks.every((ink) => blendsIn(ink, behind));
    });
  };

  const sights = new Map<Glyph, Sight>();
  const crossed = new Map<Point[], { shape: Shape; glyphs: Glyph[] }>();
  for (const glyph of inked) {
    sights.set(glyph, isUnseen(glyph) ? 'unseen' : 'seen');
    if (sights.get(glyph) === 'unseen') continue;
    for (const shape of new Set([...near(at(glyph, LOW)), ...near(at(glyph, HIGH))])) {
      const line = lineThrough(glyph, shape);
      if (!line || !shape.colour || blendsIn(shape.colour, backdrop(glyph, HEAD))) continue;
      const isHidden = under(glyph).some(({ order, isOpaque }) => isOpaque && order > shape.order);
      // A pale rule behind the words is ruling, or a chart's grid.
      const isRuling = shape.order < glyph.order && shape.colour.g > 150 && shape.colour.b > 150;
      if ((isHidden && shape.order < glyph.order) || isRuling) continue;
      if (!crossed.get(line)?.glyphs.push(glyph)) crossed.set(line, { shape, glyphs: [glyph] });
    }
  }
  for (const [line, { shape, glyphs }] of crossed)
    if (strikes(line, shape, glyphs)) for (const glyph of glyphs) sights.set(glyph, 'struck');
  return sights;
}

/** A line that was drawn for these glyphs ends about where they do. A table's rule runs on. */
function strikes(line: Point[], shape: Shape, glyphs: Glyph[]): boolean {
  const { left, top, right, bottom } = boxAround(line);
  const crossed = glyphs.reduce((sum, glyph) => sum + glyph.width * stretchOf(glyph), 0);
  const isOver = glyphs.every(({ order }) => order <= shape.order);
  return (
    crossed > Math.hypot(right - left, bottom - top) / 2 || (isOver && glyphs.length >= LONG_STRIKE)
  );
}

/** The part of a shape that runs thinly through the middle of a glyph, if one does. */
function lineThrough(glyph: Glyph, shape: Shape): Point[] | undefined {
  const [low, high] = [at(glyph, LOW), at(glyph, HIGH)];
  const { left, right, top, bottom } = shape.box;
  if (Math.max(low[0], high[0]) < left || Math.min(low[0], high[0]) > right) return undefined;
  if (Math.max(low[1], high[1]) < top || Math.min(low[1], high[1]) > bottom) return undefined;
  if (shape.kind === 'picture' || shape.width > 0.45 * sizeOf(glyph)) return undefined;
  const crossings = (outline: Point[]): number =>
    outline.filter((from, index) => {
      const to = outline[index + 1] ?? (shape.kind === 'stroke' ? from : (outline[0] ?? from));
      return cross(low, high, from, to);
    }).length;
  if (shape.kind === 'stroke') return shape.outlines.find(crossings);
  const isThin = ![FOOT, HEAD].some((height) => covers(shape, at(glyph, height)));
  return isThin
    ? shape.outlines.find((outline) => outline.length < 7 && crossings(outline))
    : undefined;
}

function covers({ kind, outlines, width, box }: Shape, point: Point): boolean {
  if (!holds(box, point)) return false;
  if (kind !== 'stroke') {
    const turns = winding(outlines, point);
    return (kind === 'even-odd fill' ? turns % 2 : turns) !== 0;
  }
  const isPassedBy = (outline: Point[]): boolean =>
    outline
      .slice(1)
      .some((to, index) => winding([strip(outline[index] as Point, to, width)], point));
  return width > TINY_POINTS && outlines.some(isPassedBy);
}

function overlap(a: Glyph, b: Glyph): boolean {
  const [[ax, ay], [bx, by]] = [at(a, MIDDLE), at(b, MIDDLE)];
  return Math.abs(ax - bx) < 1.5 * sizeOf(a) && Math.abs(ay - by) < 0.5 * sizeOf(a);
}

/** Gives the shapes that reach the height of a point, in the order in which they were painted. */
function inBands(shapes: Shape[]): (point: Point) => Shape[] {
  const bandOf = (y: number): number =>
    Math.min(Math.max(Math.floor(y / BAND_POINTS), 0), MAX_BANDS);
  const bands: Shape[][] = [];
  for (const shape of shapes)
    for (let band = bandOf(shape.box.top); band <= bandOf(shape.box.bottom); band++)
      (bands[band] ??= []).push(shape);
  return ([, y]) => bands[bandOf(y)] ?? [];
}
