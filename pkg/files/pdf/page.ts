// The words that a page shows, where it shows them.
import type { PDFPageProxy } from 'pdfjs-dist';
import { blendsIn, WHITE } from '../colour';
import { isSymbol, shownIn } from '../symbol-fonts';
import { type Drawing, drawingOf, fontOf } from './drawing';
import { type Annotation, boxPiece, drawnBoxes, fieldPieces } from './forms';
import type { Page } from './furniture';
import { areaOf, boxAround, corners, type Matrix, within } from './geometry';
import { withoutLineNumbers } from './line-numbers';
import type { Run } from './lines';
import type { PdfJs } from './load';
import { type Piece, piecesOf } from './pieces';
import { sightOf } from './sight';

export async function readPage(
  page: PDFPageProxy,
  pdfJs: PdfJs,
  isShown: (layer: unknown) => boolean,
): Promise<Page> {
  const { transform, width, height } = page.getViewport({ scale: 1 });
  const drawing = await drawingOf(page, pdfJs, isShown);
  const pieces = await shownPieces(page, pdfJs, drawing, transform as Matrix);
  const [runs = [], ...turned] = byAngle(pieces);
  page.cleanup();
  const pictures = drawing.shapes.filter(({ kind }) => kind === 'picture');
  return {
    runs: withoutLineNumbers(runs),
    turned,
    height,
    pictured: pictures.reduce((sum, { box }) => sum + areaOf(box), 0) / (width * height),
    hasLostWords: drawing.hasLostWords,
    isBlank:
      !drawing.isVoid &&
      drawing.shapes.every(({ colour }) => blendsIn(colour, WHITE)) &&
      drawing.glyphs.every(({ text }) => text === ' '),
  };
}

async function shownPieces(
  page: PDFPageProxy,
  pdfJs: PdfJs,
  drawing: Drawing,
  toPage: Matrix,
): Promise<Piece[]> {
  const fields = ((await page.getAnnotations()) as Annotation[]).filter((one) => one.fieldType);
  const fieldIds = new Set<string | undefined>(fields.map(({ id }) => id));
  const glyphs = drawing.glyphs.filter(({ annotation }) => !fieldIds.has(annotation));
  const sights = sightOf({ ...drawing, glyphs });
  const frames = fields.map(({ rect }) => boxAround(corners(toPage, rect)));
  const { boxes, ticks } = drawnBoxes(drawing, frames);
  for (const tick of ticks) sights.set(tick, 'unseen');
  // pdf.js's own text knows more scripts and survives more damage, but cannot leave a glyph out.
  const isAllSeen = [...sights.values()].every((sight) => sight === 'seen');
  const fromGlyphs = piecesOf(isAllSeen ? glyphs.filter((one) => one.annotation) : glyphs, sights);
  const printed = [
    ...(isAllSeen ? await textOf(page, toPage) : []),
    ...fromGlyphs.map((piece) => ({
      ...piece,
      text: pdfJs.normalizeUnicode(piece.text) as string,
    })),
  ]
    .map((piece) => ({ ...piece, text: withSigns(piece.text, fontOf(page, piece.font).name) }))
    .filter(({ text }) => text.trim());
  return [
    ...printed,
    ...fieldPieces(fields, toPage, printed),
    ...boxes.flatMap(({ box, isTicked }) => boxPiece(box, isTicked, printed)),
  ];
}

async function textOf(page: PDFPageProxy, toPage: Matrix): Promise<Piece[]> {
  return (await page.getTextContent()).items.flatMap((item) => {
    if (!('str' in item)) return [];
    const matrix = within(toPage, item.transform as number[]);
    return { text: item.str, matrix, width: item.width * page.userUnit, font: item.fontName };
  });
}

/** pdf.js translates Symbol, but for the signs that Word leaves in the private area. */
function withSigns(text: string, font = ''): string {
  if (!isSymbol(font)) return shownIn(font, text);
  return text.replace(/[\uf020-\uf0ff]/g, (sign) => shownIn(font, sign));
}

/** The runs of each direction, the commonest first. */
function byAngle(pieces: Piece[]): Run[][] {
  const directions = new Map<number, Run[]>();
  for (const { text, matrix, width, font } of pieces) {
    const [a, b, c, d, x, y] = matrix;
    const angle = (Math.round((Math.atan2(b, a) / Math.PI) * 12) * Math.PI) / 12;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const left = x * cos + y * sin;
    const runs = directions.get(angle) ?? [];
    directions.set(angle, runs);
    runs.push({
      text: text.replace(/\u00ad$/, '-').replace(/[\p{Cc}\u{f0000}-\u{10ffff}]/gu, ' '),
      left,
      right: left + width,
      y: y * cos - x * sin,
      size: Math.round(Math.hypot(c, d) * 10) / 10 || 1,
      font,
    });
  }
  const characters = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length, 0);
  return [...directions.values()].sort((a, b) => characters(b) - characters(a));
}
