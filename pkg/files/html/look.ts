// How an element's words look, from its own declarations and its parent's look.
import { BLACK, blendsIn, type Colour, laidOn, parseColour, TINY_POINTS, WHITE } from '../colour';
import type { Declarations } from './cascade';

/**
 * Why words are not seen. It is "likely" where a script, or a style sheet that was not loaded,
 * could bring them back.
 */
export type Unseen = 'surely' | 'likely' | undefined;

export interface Look {
  /** Of the element with all that is in it. */
  gone: Unseen;
  invisible: Unseen;
  isStruck: boolean;
  ink?: Colour;
  backdrop?: Colour;
  pixels: number;
  font: string;
  variables: Map<string, string>;
}

export const PLAIN: Look = {
  gone: undefined,
  invisible: undefined,
  isStruck: false,
  ink: BLACK,
  backdrop: WHITE,
  pixels: 16,
  font: '',
  variables: new Map(),
};

const FAR_PIXELS = 900;
const PIXELS: Record<string, number> = {
  '': 1,
  px: 1,
  pt: 4 / 3,
  in: 96,
  cm: 38,
  mm: 3.8,
  rem: 16,
  vw: 13,
  vh: 8,
};
const COLOUR = /#[\da-f]+|(?:rgb|hsl)a?\([^()]*\)|[a-z\d]+/g;
const NOTHING = /^(?:none|transparent|initial|inherit|unset|0 0|0|)$/;

export function lookOf(own: Declarations | undefined, parent: Look): Look {
  if (!own) return parent;
  const defined = [...own].filter(([name]) => name.startsWith('--'));
  const variables = defined.length
    ? new Map([...parent.variables, ...defined.map(([name, { value }]) => [name, value] as const)])
    : parent.variables;
  const get = (name: string): string =>
    (own.get(name)?.value ?? '').replace(
      /var\(\s*(--[\w-]+)\s*(?:,([^()]*))?\)/g,
      (whole, key: string) => variables.get(key) ?? whole,
    );
  const by = (name: string | undefined): Unseen =>
    name === undefined ? undefined : own.get(name)?.isInline ? 'surely' : 'likely';
  const [, size = '', family] =
    /(?:^|\s)([\d.]+(?:[a-z]+|%)|0)(?:\s*\/\s*\S+)?\s+(\D.*)$/.exec(get('font')) ?? [];
  const visibility = get('visibility');
  const ink = get('color');
  const isInherited = /^(?:inherit|currentcolor|unset|)$/.test(ink);
  // These show the letters in another colour than their own.
  const isPainted =
    ['text-shadow', '-webkit-text-stroke', 'mix-blend-mode'].some(
      (name) => !NOTHING.test(get(name)),
    ) || `${get('background-clip')}${get('-webkit-background-clip')}`.includes('text');
  return {
    gone: parent.gone === 'surely' ? 'surely' : (by(hidingProperty(get)) ?? parent.gone),
    invisible: /hidden|collapse/.test(visibility)
      ? by('visibility')
      : visibility === 'visible'
        ? undefined
        : parent.invisible,
    isStruck: parent.isStruck || get('text-decoration').includes('line-through'),
    ink: isPainted ? undefined : isInherited ? parent.ink : parseColour(ink),
    backdrop: backdropOf(get, parent.backdrop),
    pixels: fontPixels(get('font-size') || size, parent.pixels),
    font: (get('font-family') || family)?.split(',')[0]?.replace(/["']/g, '').trim() ?? parent.font,
    variables,
  };
}

export function unseenIn(look: Look): Unseen {
  const isFaint = blendsIn(look.ink, look.backdrop) || look.pixels <= TINY_POINTS * (4 / 3);
  return look.isStruck
    ? 'surely'
    : (look.gone ?? look.invisible ?? (isFaint ? 'likely' : undefined));
}

type Get = (property: string) => string;

function pixelsOf(length: string, em = 16): number {
  const [, number, unit = ''] = /^(-?[\d.]+)([a-z]*|%)$/.exec(length) ?? [];
  return Number(number) * (unit === 'em' ? em : unit === '%' ? em / 100 : (PIXELS[unit] ?? NaN));
}

function fontPixels(size: string, inherited: number): number {
  if (/^(?:inherit|unset|smaller|larger|)$/.test(size)) return inherited;
  const pixels = pixelsOf(size, inherited);
  return Number.isNaN(pixels) ? PLAIN.pixels : pixels;
}

function backdropOf(get: Get, behind: Colour | undefined): Colour | undefined {
  const background = get('background');
  if (/url\(|gradient\(|var\(/.test(background) || !NOTHING.test(get('background-image')))
    return undefined;
  // What is taken out of the flow may lie on anything.
  const below = /absolute|fixed/.test(get('position')) ? undefined : behind;
  if (NOTHING.test(background)) return below;
  return laidOn(background.match(COLOUR)?.map(parseColour).find(Boolean), below);
}

function hidingProperty(get: Get): string | undefined {
  const isPlaced = /absolute|fixed|relative/.test(get('position'));
  const isCut =
    /hidden|clip/.test(get('overflow')) && !get('padding-bottom') && !get('padding-top');
  const isFar = (value: string): boolean => pixelsOf(value) <= -FAR_PIXELS;
  const isAway = (value: string): boolean =>
    isPlaced && (isFar(value) || pixelsOf(value) > 5 * FAR_PIXELS);
  const isShut = (value: string): boolean => isCut && pixelsOf(value) <= 1;
  const tests: Record<string, (value: string) => boolean> = {
    display: (value) => value === 'none',
    'content-visibility': (value) => value === 'hidden',
    // What fades in is seen a moment later.
    opacity: (value) =>
      parseFloat(value) / (value.endsWith('%') ? 100 : 1) < 0.1 &&
      NOTHING.test(get('animation') + get('transition')),
    left: isAway,
    top: isAway,
    right: isAway,
    'text-indent': isFar,
    'margin-left': isFar,
    height: isShut,
    width: isShut,
    'max-height': isShut,
    clip: (value) => isPlaced && /^rect\((?:\s*[01](?:px)?\s*,?){4}\)$/.test(value),
    'clip-path': (value) => /^(?:inset\((?:50|100)%\)|circle\(0(?:px|%)?\))$/.test(value),
    transform: (value) => /scale[xy]?\(0\)|translate[xy]?\(\s*-\d{4,}px/.test(value),
  };
  return Object.keys(tests).find((name) => get(name) && tests[name]?.(get(name)));
}
