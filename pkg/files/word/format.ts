// How a run of words looks, by its own settings and by the styles that it inherits.
import { BLACK, blendsIn, type Colour, parseColour, TINY_POINTS, WHITE } from '../colour';
import { child, find, valueOf, type Xml } from '../office';

export type Styles = Map<string, Xml>;

/** Where a run stands. */
export interface Setting {
  /** The styles of its paragraph, nearest first, and last the document's defaults. */
  inherited: Xml[];
  /** Nothing where a picture or a shape may lie behind it. */
  backdrop: Colour | undefined;
}

export interface RunLook {
  isSeen: boolean;
  isRaised: boolean;
  isLowered: boolean;
  font: string;
}

export const isOn = (setting: Xml | undefined): boolean =>
  setting !== undefined && !/^(?:0|false|off)$/.test(setting.attributes.val ?? '');

/** A style and those that it is based on. */
export function styleChain(styles: Styles, id: string | undefined): Xml[] {
  const chain: Xml[] = [];
  let style = styles.get(id ?? '');
  for (; style && !chain.includes(style); style = styles.get(valueOf(style, 'basedOn') ?? ''))
    chain.push(style);
  return chain;
}

export function nearest(sources: Xml[], ...path: string[]): Xml | undefined {
  for (const source of sources) {
    const setting = child(source, ...path);
    if (setting) return setting;
  }
  return undefined;
}

/** The colour behind what has this `shd`. */
export function shaded(shading: Xml | undefined, behind: Colour | undefined): Colour | undefined {
  const { val = 'clear', fill, color } = shading?.attributes ?? {};
  if (val === 'solid') return parseColour(color) ?? BLACK;
  if (val !== 'clear') return val === 'nil' ? behind : undefined;
  return parseColour(fill) ?? behind;
}

/** A style shades some rows or columns of its tables, and which ones is not worked out. */
export const shadesParts = (tableStyles: Xml[]): boolean =>
  tableStyles.some((style) => find(style, 'shd').length > 0);

/** A shape or a picture that floats behind the text, so that the words near it may stand on it. */
export function hasFloat({ attributes, children }: Xml): boolean {
  const isBehind =
    /^(?:1|true)$/.test(attributes.behindDoc ?? '') || /z-index:\s*-/.test(attributes.style ?? '');
  return isBehind || children.some(hasFloat);
}

/** A third of a page, in the units of a drawing. */
const TALL = 3_500_000;

/** The colour of the pages. Nothing where a picture may fill them, as one in a header can. */
export function paperOf(document: Xml, headers: Xml[]): Colour | undefined {
  const background = child(document, 'background');
  const isPictured = headers
    .flatMap((header) => find(header, 'anchor'))
    .some((anchor) => hasFloat(anchor) && Number(child(anchor, 'extent')?.attributes.cy) > TALL);
  return isPictured || background?.children.length
    ? undefined
    : (parseColour(background?.attributes.color) ?? WHITE);
}

export function lookOf(run: Xml, styles: Styles, { inherited, backdrop }: Setting): RunLook {
  // In an equation, Word's settings for a run follow the equation's own.
  const own = { ...run, children: run.children.filter(({ name }) => name === 'rPr').slice(-1) };
  const sources = [own, ...styleChain(styles, valueOf(own, 'rPr', 'rStyle')), ...inherited];
  const get = (name: string): Xml | undefined => nearest(sources, 'rPr', name);
  const highlight = parseColour(get('highlight')?.attributes.val);
  // With no colour of its own, Word turns the type white on a dark shading, but not on a highlight.
  const ink = parseColour(get('color')?.attributes.val) ?? (highlight && BLACK);
  const isFaint =
    blendsIn(ink, highlight ?? shaded(get('shd'), backdrop)) ||
    Number(get('sz')?.attributes.val) <= 2 * TINY_POINTS ||
    Number(get('w')?.attributes.val) <= 10 ||
    (child(get('textFill'), 'noFill') && !child(get('textOutline'), 'solidFill'));
  const fonts = sources.map((source) => child(source, 'rPr', 'rFonts')?.attributes ?? {});
  const font = fonts.find(({ ascii, asciiTheme, hAnsi }) => ascii ?? asciiTheme ?? hAnsi);
  const position = get('vertAlign')?.attributes.val;
  return {
    isSeen: !isFaint && !['vanish', 'strike', 'dstrike'].some((mark) => isOn(get(mark))),
    isRaised: position === 'superscript',
    isLowered: position === 'subscript',
    font: (font?.asciiTheme ? '' : (font?.ascii ?? font?.hAnsi)) ?? '',
  };
}
