// A scanned page as it looks, in grey. pdf.js draws only on a canvas, which Node does not have.
import type { PDFPageProxy } from 'pdfjs-dist';
import type { Colour } from '../colour';
import type { Shape } from '../pdf/drawing';
import { type Box, boxAround, common, type Point, strip, winding } from '../pdf/geometry';
import { type Header, MAX_PIXELS } from './header';

/** As pdf.js unpacks it. A stencil has no `kind`, and one bit to a pixel. */
interface Bitmap {
  width: number;
  height: number;
  kind?: number;
  data: Uint8Array | Uint8ClampedArray;
}

interface Canvas {
  pixels: Uint8Array;
  width: number;
  height: number;
  /** Pixels to a point. */
  scale: number;
}

type Image = NonNullable<Shape['image']>;

const [RGB, RGBA] = [2, 3];
/** A finer scan is read no better. */
const MAX_SCALE = 400 / 72;

/** A PGM file of the pictures and of what covers them. Nothing if a picture cannot be unpacked. */
export async function rasterOf(
  page: PDFPageProxy,
  shapes: Shape[],
): Promise<{ file: Uint8Array; header: Header } | undefined> {
  const bitmaps = new Map<Shape, Bitmap>();
  let finest = 0;
  for (const shape of shapes.filter(({ kind }) => kind === 'picture')) {
    const bitmap = shape.image && (await unpacked(page, shape.image.source));
    // It may hide a part of the others.
    if (!shape.image || !bitmap) return undefined;
    bitmaps.set(shape, bitmap);
    const [a, b] = shape.image.matrix;
    finest = Math.max(finest, bitmap.width / Math.hypot(a, b));
  }
  if (!finest) return undefined;
  const size = page.getViewport({ scale: 1 });
  const scale = Math.min(
    finest / Math.ceil(finest / MAX_SCALE),
    Math.sqrt(MAX_PIXELS / (size.width * size.height)),
  );
  if (!(scale > 0)) return undefined;
  const [width, height] = [Math.ceil(size.width * scale), Math.ceil(size.height * scale)];
  const head = new TextEncoder().encode(`P5\n${width} ${height}\n255\n`);
  const file = new Uint8Array(head.length + width * height).fill(255);
  file.set(head);
  const canvas = { pixels: file.subarray(head.length), width, height, scale };
  for (const shape of shapes.slice(shapes.findIndex((one) => bitmaps.has(one)))) {
    const bitmap = bitmaps.get(shape);
    if (bitmap && shape.image) drawPicture(canvas, shape.box, shape.image, bitmap);
    else if (shape.colour && shape.colour.a > 0.95) drawCover(canvas, shape, shape.colour);
  }
  return { file, header: { width, height, orientation: 1 } };
}

/** A picture is given itself or by its id, and a stencil may have an id for its data. */
async function unpacked(page: PDFPageProxy, source: unknown): Promise<Bitmap | undefined> {
  if (typeof source === 'string') {
    const store = source.startsWith('g_') ? page.commonObjs : page.objs;
    return unpacked(page, await new Promise((resolve) => void store.get(source, resolve)));
  }
  const { data } = (source ?? {}) as { data?: unknown };
  if (typeof data === 'string') return unpacked(page, data);
  return data ? (source as Bitmap) : undefined;
}

const grey = (r: number, g: number, b: number): number => (77 * r + 150 * g + 29 * b) >> 8;

/** Replaces each pixel of a box. `shade` is given its middle, in points, and its grey so far. */
function repaint(
  { pixels, width, height, scale }: Canvas,
  box: Box,
  shade: (x: number, y: number, under: number) => number,
): void {
  const [left, right] = [Math.max(box.left * scale, 0), Math.min(box.right * scale, width)];
  const [top, bottom] = [Math.max(box.top * scale, 0), Math.min(box.bottom * scale, height)];
  for (let y = Math.floor(top); y < bottom; y++)
    for (let x = Math.floor(left); x < right; x++)
      pixels[y * width + x] = shade((x + 0.5) / scale, (y + 0.5) / scale, pixels[y * width + x]!);
}

function drawPicture(canvas: Canvas, box: Box, image: Image, bitmap: Bitmap): void {
  const [a, b, c, d, e, f] = image.matrix;
  const { width, height, kind, data } = bitmap;
  const [area, rowBytes] = [a * d - b * c, (width + 7) >> 3];
  const ink = image.fill ? grey(image.fill.r, image.fill.g, image.fill.b) : 0;
  repaint(canvas, box, (x, y, under) => {
    const column = Math.floor((width * (d * (x - e) - c * (y - f))) / area);
    const row = Math.floor(height * (1 - (a * (y - f) - b * (x - e)) / area));
    if (!(column >= 0 && column < width && row >= 0 && row < height)) return under;
    let own: number;
    let alpha = image.alpha;
    if (kind === RGB || kind === RGBA) {
      const at = (row * width + column) * (kind === RGB ? 3 : 4);
      own = grey(data[at]!, data[at + 1]!, data[at + 2]!);
      if (kind === RGBA) alpha *= data[at + 3]! / 255;
    } else {
      const isSet = (data[row * rowBytes + (column >> 3)]! >> (7 - (column & 7))) & 1;
      own = kind ? isSet * 255 : isSet ? under : ink;
    }
    return under + (own - under) * alpha;
  });
}

/** Such as a black bar over a name, which must stay unread. */
function drawCover(canvas: Canvas, { kind, outlines, width, box }: Shape, colour: Colour): void {
  const strips = (outline: Point[]): Point[][][] =>
    outline.slice(1).map((to, index) => [strip(outline[index]!, to, width)]);
  const ink = grey(colour.r, colour.g, colour.b);
  for (const area of kind === 'stroke' ? outlines.flatMap(strips) : [outlines])
    repaint(canvas, common(box, boxAround(area.flat())), (x, y, under) => {
      const turns = winding(area, [x, y]);
      return (kind === 'even-odd fill' ? turns % 2 : turns) ? ink : under;
    });
}
