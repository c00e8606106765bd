// What a page paints, in order. pdf.js's text has neither colours nor what lies over it.
import type { PDFPageProxy } from 'pdfjs-dist';
import { BLACK, type Colour, parseColour } from '../colour';
import {
  type Box,
  boxAround,
  common,
  corners,
  type Matrix,
  outlinesOf,
  type Point,
  within,
} from './geometry';
import type { PdfJs } from './load';

export interface Glyph {
  text: string;
  font: string;
  /** From its own space, where its origin is 0 and its size is 1, to the page. */
  matrix: Matrix;
  /** In its own space. */
  width: number;
  /** Its fill and its outline, where it has them. That of a pattern is unknown. */
  inks: (Colour | undefined)[];
  clip: Box;
  /** How many shapes were painted before it. */
  order: number;
  /** The id of the annotation that shows it. */
  annotation?: string;
}

export interface Shape {
  kind: 'fill' | 'even-odd fill' | 'stroke' | 'picture';
  outlines: Point[][];
  /** The pen's. */
  width: number;
  /** What it may touch, within its clip. */
  box: Box;
  colour?: Colour;
  /** Nothing shows through it. */
  isOpaque: boolean;
  order: number;
  /** Of a picture that pdf.js has unpacked. `fill` is the colour of a stencil. */
  image?: { source: unknown; matrix: Matrix; fill?: Colour; alpha: number };
}

export interface Drawing {
  glyphs: Glyph[];
  shapes: Shape[];
  /** Its instructions could not be read, or it has none. */
  isVoid: boolean;
  /** Some words are set in a font that pdf.js could not load, and so gave no glyphs. */
  hasLostWords: boolean;
}

interface Font {
  name?: string;
  fontMatrix?: number[];
  vertical?: boolean;
  isType3Font?: boolean;
}

type Shown = number | { unicode: string; width: number; isSpace: boolean };

const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
const NOWHERE: Box = { left: 0, top: 0, right: -1, bottom: -1 };
/** A smaller unit square is an ordinary change of scale. */
const MIN_PICTURE_POINTS = 4;

function initialState(matrix: Matrix, clip: Box) {
  return {
    matrix,
    clip,
    /** The clip has another shape than its box. */
    isClipRough: false,
    fill: BLACK as Colour | undefined,
    stroke: BLACK as Colour | undefined,
    fillAlpha: 1,
    strokeAlpha: 1,
    groupAlpha: 1,
    blend: 'source-over',
    isMasked: false,
    /** The group that it is in is masked or blended. */
    isMixed: false,
    lineWidth: 1,
    font: '',
    size: 0,
    mode: 0,
    charSpacing: 0,
    wordSpacing: 0,
    stretch: 1,
    leading: 0,
    rise: 0,
    line: IDENTITY,
    /** How far the text has moved from the start of its line. */
    advance: 0,
  };
}

export function fontOf(page: PDFPageProxy, id: string): Font {
  const font: unknown = page.commonObjs.has(id) && page.commonObjs.get(id);
  return typeof font === 'object' && font !== null ? font : {};
}

/** `isShown` tells whether a layer is switched on. */
export async function drawingOf(
  page: PDFPageProxy,
  { OPS }: PdfJs,
  isShown: (layer: unknown) => boolean,
): Promise<Drawing> {
  const { fnArray, argsArray } = await page.getOperatorList();
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const fresh = () =>
    initialState(transform as Matrix, { left: 0, top: 0, right: width, bottom: height });
  const [glyphs, shapes]: [Glyph[], Shape[]] = [[], []];
  let state = fresh();
  let hasLostWords = false;
  const saved: (typeof state)[] = [];
  /** For each open layer or mask, whether it keeps its content off the page. */
  const veils: boolean[] = [];
  let annotation: string | undefined;
  let willClip = false;
  let isUnusedSpace = false;

  const save = (): void => void saved.push({ ...state });
  const restore = (): void => void (state = saved.pop() ?? state);
  const clipTo = (points: Point[]): void =>
    void (state.clip = common(state.clip, boxAround(points)));
  const ink = (colour: Colour | undefined, alpha: number): Colour | undefined =>
    colour && { ...colour, a: colour.a * alpha * state.groupAlpha };

  function paint(kind: Shape['kind'], outlines: Point[][], given?: Colour): void {
    isUnusedSpace = false;
    if (veils.includes(true) || !outlines.length || given?.a === 0) return;
    const [a, b, c, d] = state.matrix;
    const width = kind === 'stroke' ? state.lineWidth * Math.sqrt(Math.abs(a * d - b * c)) : 0;
    const { left, top, right, bottom } = boxAround(outlines.flat());
    const reach = width / 2;
    const box = common(state.clip, {
      left: left - reach,
      top: top - reach,
      right: right + reach,
      bottom: bottom + reach,
    });
    // A highlighter multiplies, which hides words only if it is black.
    const isBlack = given && Math.max(given.r, given.g, given.b) < 25;
    const isPlain = state.blend === 'source-over' || (state.blend === 'multiply' && isBlack);
    const colour = isPlain && !state.isMasked && !state.isMixed ? given : undefined;
    const isOpaque = (colour?.a ?? 0) > 0.95 && !state.isClipRough;
    shapes.push({ kind, outlines, width, box, colour, isOpaque, order: shapes.length });
  }

  function drawPath(how: number, path: ArrayLike<number> | null): void {
    const outlines = outlinesOf(path ?? [], state.matrix);
    const isEvenOdd = [OPS.eoFill, OPS.eoFillStroke, OPS.closeEOFillStroke].includes(how);
    const isOnlyStroke = how === OPS.stroke || how === OPS.closeStroke;
    if (how !== OPS.endPath && !isOnlyStroke)
      paint(isEvenOdd ? 'even-odd fill' : 'fill', outlines, ink(state.fill, state.fillAlpha));
    if (![OPS.endPath, OPS.fill, OPS.eoFill].includes(how))
      paint('stroke', outlines, ink(state.stroke, state.strokeAlpha));
    if (willClip && outlines.length) {
      clipTo(outlines.flat());
      state.isClipRough ||= outlines.flat().length > 6;
    }
    willClip = false;
  }

  function show(shown: Shown[]): void {
    isUnusedSpace = false;
    const { size, stretch, mode } = state;
    const { name, fontMatrix, vertical, isType3Font } = fontOf(page, state.font);
    hasLostWords ||= name === undefined && !fontMatrix;
    const unit = fontMatrix?.[0] ?? 0.001;
    const inks = [
      ...(mode % 2 === 0 ? [ink(state.fill, state.fillAlpha)] : []),
      ...(mode % 4 === 1 || mode % 4 === 2 ? [ink(state.stroke, state.strokeAlpha)] : []),
      // The glyphs are a stencil for what is painted next.
      ...(mode > 3 ? [undefined] : []),
    ].map((colour) => (state.blend === 'source-over' ? colour : undefined));
    const widths = shown.flatMap((glyph) => (typeof glyph === 'number' ? [] : glyph.width * unit));
    // A Type 3 font has units of its own, and its letters are about half as wide as they are high.
    const usual = widths.reduce((sum, width) => sum + width, 0) / widths.length;
    const em = isType3Font && (usual > 2 || usual < 0.1) ? 2 * usual || 1 : 1;
    const clip = veils.includes(true) ? NOWHERE : state.clip;
    const line = within(state.matrix, state.line);
    for (const glyph of shown) {
      if (typeof glyph === 'number') {
        state.advance -= (glyph * size * stretch) / 1000;
        continue;
      }
      const width = glyph.width * unit;
      const [x, y] = vertical ? [-size / 2, -state.advance - size] : [state.advance, state.rise];
      glyphs.push({
        text: glyph.unicode,
        font: state.font,
        matrix: within(line, [size * em * stretch, 0, 0, size * em, x, y]),
        width: width / em,
        inks,
        clip,
        order: shapes.length,
        annotation,
      });
      const spacing = state.charSpacing + (glyph.isSpace ? state.wordSpacing : 0);
      state.advance += (width * size + spacing) * stretch;
    }
  }

  // pdf.js leaves out a picture that it is told not to unpack. What remains is the space that was
  // set up for it, in which nothing is painted.
  function notePicture(): void {
    const [a, b, c, d] = state.matrix;
    if (isUnusedSpace && Math.min(Math.hypot(a, b), Math.hypot(c, d)) >= MIN_PICTURE_POINTS)
      picture();
    isUnusedSpace = false;
  }

  function picture(source?: unknown): void {
    const order = shapes.length;
    paint('picture', [corners(state.matrix)]);
    const [shape, { matrix, fill, fillAlpha, groupAlpha }] = [shapes[order], state];
    if (shape && source) shape.image = { source, matrix, fill, alpha: fillAlpha * groupAlpha };
  }

  const startLine = (line: Matrix): void => void Object.assign(state, { line, advance: 0 });
  const moveLine = (x: number, y: number): void =>
    startLine(within(state.line, [1, 0, 0, 1, x, y]));
  const setFont = (font: string, size: number): void => void Object.assign(state, { font, size });
  const set =
    (key: keyof typeof state, convert = (value: never): unknown => value) =>
    (value: never): void =>
      void Object.assign(state, { [key]: convert(value) });
  const settings: Record<string, (value: never) => void> = {
    LW: set('lineWidth'),
    ca: set('fillAlpha'),
    CA: set('strokeAlpha'),
    BM: set('blend'),
    SMask: set('isMasked'),
    Font: ([font, size]: [string, number]) => setFont(font, size),
  };
  const clear = (): Colour => ({ ...BLACK, a: 0 });

  const steps: Record<number, (...values: never[]) => unknown> = {
    [OPS.save]: save,
    [OPS.restore]: () => (notePicture(), restore()),
    [OPS.transform]: (...matrix: number[]) => {
      // Some writers undo a picture's space by its inverse.
      if (Math.abs((matrix[0] ?? 1) * (matrix[3] ?? 1)) < 0.001) notePicture();
      state.matrix = within(state.matrix, matrix);
      isUnusedSpace = true;
    },
    [OPS.setGState]: (pairs: [string, never][]) =>
      pairs.forEach(([key, value]) => settings[key]?.(value)),
    [OPS.setLineWidth]: set('lineWidth'),
    [OPS.setFillRGBColor]: set('fill', parseColour),
    [OPS.setStrokeRGBColor]: set('stroke', parseColour),
    [OPS.setFillColorN]: set('fill', () => undefined),
    [OPS.setStrokeColorN]: set('stroke', () => undefined),
    [OPS.setFillTransparent]: set('fill', clear),
    [OPS.setStrokeTransparent]: set('stroke', clear),
    [OPS.clip]: () => (willClip = true),
    [OPS.eoClip]: () => (willClip = true),
    [OPS.constructPath]: (how: number, [path]: [Float32Array | null]) => drawPath(how, path),
    [OPS.shadingFill]: () => {
      const { left, top, right, bottom } = state.clip;
      paint('fill', [corners(IDENTITY, [left, top, right, bottom])]);
    },
    [OPS.paintImageXObject]: picture,
    [OPS.paintInlineImageXObject]: picture,
    [OPS.paintImageMaskXObject]: picture,
    [OPS.paintSolidColorImageMask]: () =>
      paint('fill', [corners(state.matrix)], ink(state.fill, state.fillAlpha)),
    [OPS.beginText]: () => startLine(IDENTITY),
    [OPS.setTextMatrix]: (matrix: Float32Array) => startLine(within(IDENTITY, matrix)),
    [OPS.moveText]: moveLine,
    [OPS.setLeadingMoveText]: (x: number, y: number) => ((state.leading = -y), moveLine(x, y)),
    [OPS.nextLine]: () => moveLine(0, -state.leading),
    [OPS.setLeading]: set('leading'),
    [OPS.setFont]: setFont,
    [OPS.setTextRenderingMode]: set('mode'),
    [OPS.setCharSpacing]: set('charSpacing'),
    [OPS.setWordSpacing]: set('wordSpacing'),
    [OPS.setHScale]: set('stretch', (percent) => percent / 100),
    [OPS.setTextRise]: set('rise'),
    [OPS.showText]: show,
    [OPS.paintFormXObjectBegin]: (matrix: Float32Array | null, box: Float32Array | null) => {
      save();
      isUnusedSpace = false;
      state.matrix = within(state.matrix, matrix ?? IDENTITY);
      if (box) clipTo(corners(state.matrix, box));
    },
    [OPS.paintFormXObjectEnd]: () => (notePicture(), restore()),
    [OPS.beginGroup]: ({ smask }: { smask: unknown }) => {
      save();
      veils.push(Boolean(smask));
      state.groupAlpha *= state.fillAlpha;
      state.isMixed ||= state.isMasked || state.blend !== 'source-over';
      state.fillAlpha = state.strokeAlpha = 1;
    },
    [OPS.endGroup]: () => (veils.pop(), restore()),
    [OPS.beginMarkedContent]: () => veils.push(false),
    [OPS.beginMarkedContentProps]: (tag: string, layer: unknown) =>
      veils.push(tag === 'OC' && !isShown(layer)),
    [OPS.endMarkedContent]: () => veils.pop(),
    [OPS.beginAnnotation]: (id: string, box: number[], outer: number[], inner: number[]) => {
      notePicture();
      [annotation, state] = [id, fresh()];
      clipTo(corners(state.matrix, box));
      state.matrix = within(within(state.matrix, outer), inner);
    },
  };
  fnArray.forEach((step, index) => steps[step]?.(...((argsArray[index] ?? []) as never[])));
  notePicture();
  return { glyphs, shapes, isVoid: !fnArray.length, hasLostWords };
}
