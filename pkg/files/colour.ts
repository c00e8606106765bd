// Whether words stand out from what lies behind them. PDF, Word and HTML share this measure.
import { colord, extend } from 'colord';
import names from 'colord/plugins/names';

extend([names]);

/** Red, green and blue from 0 to 255, and opacity from 0 to 1. */
export interface Colour {
  r: number;
  g: number;
  b: number;
  a: number;
}

export const WHITE: Colour = { r: 255, g: 255, b: 255, a: 1 };
export const BLACK: Colour = { r: 0, g: 0, b: 0, a: 1 };

/** Type of this many points, or fewer, is not meant to be read. */
export const TINY_POINTS = 2;
/** Pale grey print, #ddd on white, is 34 apart. */
const SAME_SHADE = 24;

/** As CSS writes it, or as six hex digits. */
export function parseColour(text = ''): Colour | undefined {
  const colour = colord(/^[\da-f]{6}$/i.test(text) ? `#${text}` : text);
  return colour.isValid() ? colour.toRgb() : undefined;
}

/** What shows where `top` is laid on `backdrop`. Nothing stands for what is unknown, such as a picture. */
export function laidOn(top: Colour | undefined, backdrop: Colour | undefined): Colour | undefined {
  if (!top || top.a === 1) return top;
  const mix = (part: 'r' | 'g' | 'b'): number =>
    top[part] * top.a + (backdrop?.[part] ?? 0) * (1 - top.a);
  return backdrop && { r: mix('r'), g: mix('g'), b: mix('b'), a: 1 };
}

/** In doubt, ink does not blend in. */
export function blendsIn(ink: Colour | undefined, backdrop: Colour | undefined): boolean {
  if (ink && ink.a * 255 <= SAME_SHADE) return true;
  const shown = laidOn(ink, backdrop);
  if (!shown || !backdrop) return false;
  return (['r', 'g', 'b'] as const).every(
    (part) => Math.abs(shown[part] - backdrop[part]) <= SAME_SHADE,
  );
}
