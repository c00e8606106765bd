// Shapes on a page, in points, with `y` counted downwards.

export type Point = [x: number, y: number];
export type Matrix = [number, number, number, number, number, number];

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export const place = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

/** `inner` first, then `outer`. */
export function within(outer: Matrix, inner: ArrayLike<number>): Matrix {
  const { 0: a = 1, 1: b = 0, 2: c = 0, 3: d = 1, 4: e = 0, 5: f = 0 } = inner;
  const [p, q, r, s, x, y] = outer;
  return [
    p * a + r * b,
    q * a + s * b,
    p * c + r * d,
    q * c + s * d,
    p * e + r * f + x,
    q * e + s * f + y,
  ];
}

export function corners(matrix: Matrix, rectangle: ArrayLike<number> = [0, 0, 1, 1]): Point[] {
  const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = Array.from(rectangle);
  return [
    place(matrix, x0, y0),
    place(matrix, x1, y0),
    place(matrix, x1, y1),
    place(matrix, x0, y1),
  ];
}

export function boxAround(points: Point[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

export const common = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const areaOf = (box: Box): number =>
  Math.max(box.right - box.left, 0) * Math.max(box.bottom - box.top, 0);

export const holds = (box: Box, [x, y]: Point): boolean =>
  x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;

/** Positive if `point` is on one side of the line from `from` to `to`, and negative on the other. */
const side = (from: Point, to: Point, point: Point): number =>
  (to[0] - from[0]) * (point[1] - from[1]) - (point[0] - from[0]) * (to[1] - from[1]);

export const cross = (a: Point, b: Point, c: Point, d: Point): boolean =>
  side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) <= 0;

/** How often the outlines wind around a point. */
export function winding(outlines: Point[][], point: Point): number {
  let turns = 0;
  for (const outline of outlines)
    outline.forEach((from, index) => {
      const to = outline[(index + 1) % outline.length] as Point;
      const goesDown = from[1] <= point[1];
      if (goesDown !== to[1] <= point[1] && side(from, to, point) > 0 === goesDown)
        turns += goesDown ? 1 : -1;
    });
  return turns;
}

/** The strip that a pen of some width leaves between two points. */
export function strip(from: Point, to: Point, width: number): Point[] {
  const scale = width / 2 / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1);
  const [x, y] = [(from[1] - to[1]) * scale, (to[0] - from[0]) * scale];
  return [
    [from[0] + x, from[1] + y],
    [to[0] + x, to[1] + y],
    [to[0] - x, to[1] - y],
    [from[0] - x, from[1] - y],
  ];
}

/** The lines of a path as pdf.js encodes it: move, line, cubic curve, quadratic curve and close. */
export function outlinesOf(path: ArrayLike<number>, matrix: Matrix): Point[][] {
  const outlines: Point[][] = [];
  for (let at = 0; at < path.length;) {
    const step = path[at++] ?? 4;
    const points = Array.from({ length: [1, 1, 3, 2][step] ?? 0 }, () =>
      place(matrix, path[at++] ?? 0, path[at++] ?? 0),
    );
    const outline = outlines.at(-1);
    if (step === 0 || !outline) outlines.push(points);
    else if (step === 4) outline.push(...outline.slice(0, 1));
    else if (step === 1) outline.push(...points);
    else outline.push(middleOf([...outline.slice(-1), ...points]), ...points.slice(-1));
  }
  return outlines.filter((outline) => outline.length > 1);
}

function middleOf(curve: Point[]): Point {
  if (curve.length === 1) return curve[0] as Point;
  return middleOf(
    curve.slice(1).map(([x, y], index): Point => {
      const [beforeX, beforeY] = curve[index] as Point;
      return [(x + beforeX) / 2, (y + beforeY) / 2];
    }),
  );
}
