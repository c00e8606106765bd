// What was entered in a form: its fields' values, and its boxes, be they fields or drawn.
import { blendsIn, WHITE } from '../colour';
import { box as boxSign } from '../tick-boxes';
import type { Drawing, Glyph, Shape } from './drawing';
import { areaOf, type Box, boxAround, corners, holds, type Matrix, place } from './geometry';
import type { Piece } from './pieces';

/** What pdf.js tells of an annotation. */
export interface Annotation {
  id: string;
  rect: number[];
  fieldType?: string;
  fieldValue?: string | string[] | null;
  hidden?: boolean;
  password?: boolean;
  checkBox?: boolean;
  radioButton?: boolean;
  exportValue?: string;
  buttonValue?: string;
  options?: { exportValue: string; displayValue: string }[];
}

const FIELD_POINTS = 10;
const [MIN_BOX_POINTS, MAX_BOX_POINTS] = [6, 20];

/** Each stands on the baseline of the words beside it, so that it is read with its label. */
export function fieldPieces(fields: Annotation[], toPage: Matrix, printed: Piece[]): Piece[] {
  return fields.flatMap((field) => {
    const lines = field.hidden || field.password ? [] : valueOf(field).split(/[\r\n]+/);
    const box = boxAround(corners(toPage, field.rect));
    const first = { ...box, bottom: Math.min(box.bottom, box.top + 2.5 * FIELD_POINTS) };
    const beside = labelOf(first, printed);
    return lines.filter(Boolean).map((text, index) => pieceIn(first, text, beside, index));
  });
}

function valueOf(field: Annotation): string {
  const { fieldValue, options } = field;
  if (field.checkBox || field.radioButton) {
    const own = field.checkBox ? field.exportValue : field.buttonValue;
    return boxSign(Boolean(fieldValue) && fieldValue !== 'Off' && fieldValue === own);
  }
  if (field.fieldType !== 'Tx' && field.fieldType !== 'Ch') return '';
  return [fieldValue ?? []]
    .flat()
    .map(
      (value) => options?.find(({ exportValue }) => exportValue === value)?.displayValue ?? value,
    )
    .join(', ');
}

/** Small squares beside words, and the glyphs that tick them. A field's own frame is not one. */
export function drawnBoxes(
  { shapes, glyphs }: Drawing,
  fields: Box[],
): { boxes: { box: Box; isTicked: boolean }[]; ticks: Glyph[] } {
  const centreOf = (box: Box) => [(box.left + box.right) / 2, (box.top + box.bottom) / 2] as const;
  const taken = [...fields];
  const ticks: Glyph[] = [];
  const boxes = shapes.flatMap(squaresOf).flatMap((box) => {
    if (taken.some((other) => holds(other, [...centreOf(box)]))) return [];
    taken.push(box);
    const inside = glyphs.filter(
      (glyph) => glyph.text.trim() && holds(box, place(glyph.matrix, glyph.width / 2, 0.35)),
    );
    // A square with a letter or a figure in it is a cell.
    if (inside.length > 1 || inside.some(({ text }) => /[\da-wyz]/i.test(text))) return [];
    ticks.push(...inside);
    const isMark = (shape: Shape): boolean =>
      holds(box, [...centreOf(shape.box)]) &&
      areaOf(shape.box) < 4 * areaOf(box) &&
      !blendsIn(shape.colour, WHITE) &&
      (shape.kind === 'stroke' ? !squaresOf(shape).length : !isPale(shape));
    return [{ box, isTicked: inside.length > 0 || shapes.some(isMark) }];
  });
  return { boxes, ticks };
}

export function boxPiece(box: Box, isTicked: boolean, printed: Piece[]): Piece[] {
  const beside = labelOf(box, printed);
  return beside ? [pieceIn(box, boxSign(isTicked), beside, 0)] : [];
}

const isPale = ({ colour }: Shape): boolean =>
  !!colour && Math.min(colour.r, colour.g, colour.b) > 200;

/** Outlines that keep to the edge of a square, which may have rounded corners. */
function squaresOf(shape: Shape): Box[] {
  if (shape.kind !== 'stroke' || blendsIn(shape.colour, WHITE)) return [];
  return shape.outlines.flatMap((outline) => {
    const box = boxAround(outline);
    const [width, height] = [box.right - box.left, box.bottom - box.top];
    if (width < MIN_BOX_POINTS || width > MAX_BOX_POINTS || Math.abs(width - height) > 0.15 * width)
      return [];
    const enclosed = outline.reduce((sum, [x, y], index) => {
      const [nextX, nextY] = outline[(index + 1) % outline.length] ?? [x, y];
      return sum + (x * nextY - nextX * y) / 2;
    }, 0);
    return Math.abs(enclosed) > 0.9 * width * height ? [box] : [];
  });
}

function labelOf(box: Box, printed: Piece[]): Piece | undefined {
  const distance = ({ matrix, width }: Piece): number =>
    Math.max(matrix[4] - box.right, box.left - matrix[4] - width);
  return printed
    .filter(({ matrix }) => matrix[0] > 0 && matrix[5] > box.top + 2 && matrix[5] < box.bottom + 3)
    .sort((a, b) => distance(a) - distance(b))[0];
}

function pieceIn(box: Box, text: string, beside: Piece | undefined, line: number): Piece {
  const size = Math.abs(beside?.matrix[3] ?? FIELD_POINTS);
  const y = (beside?.matrix[5] ?? box.top + size) + line * 1.2 * size;
  const width = box.right - box.left;
  return {
    text,
    matrix: [size, 0, 0, -size, box.left, y],
    width: width <= MAX_BOX_POINTS ? width : Math.min(width, (text.length * size) / 2),
    font: beside?.font ?? '',
  };
}
