// Words can be laid out and still not be read by anyone. They are no evidence.
import { documentOf, frameOf, parentOf } from './dom';

const SMALLEST_FONT_PX = 4;
const LEAST_OPACITY = 0.1;
/** Between two colours, summed over red, green and blue. */
const LEAST_DIFFERENCE = 24;

/** Whether words are struck out, transparent, minute, in their ground's colour, or out of reach. */
export function isLegible(node: Text): boolean {
  const element = parentOf(node);
  if (!element) return false;
  const range = documentOf(node).createRange();
  range.selectNodeContents(node);
  const style = getComputedStyle(element);
  return (
    parseFloat(style.fontSize) >= SMALLEST_FONT_PX &&
    standsOut(element, style) &&
    isInView(element, range.getBoundingClientRect())
  );
}

function isInView(inner: Element, words: DOMRect): boolean {
  const { body, documentElement, defaultView } = documentOf(inner);
  let opacity = 1;
  let isScrolled = false;
  // A box that is taken out of the flow is not clipped by those that it has left.
  let isLoose = false;
  for (let box: Element | undefined = inner; box; box = parentOf(box)) {
    const style = getComputedStyle(box);
    opacity *= Number(style.opacity);
    if (opacity < LEAST_OPACITY || style.textDecorationLine.includes('line-through')) return false;
    if (box === body || box === documentElement || style.display === 'contents') continue;
    isLoose &&= style.position === 'static';
    // Whatever is in a box that scrolls can be brought into view.
    isScrolled ||= /auto|scroll/.test(style.overflow) && box.clientHeight > 1;
    const clips = style.overflow !== 'visible' && style.display !== 'inline' && !isLoose;
    if (clips && !isScrolled && !overlap(words, box.getBoundingClientRect())) return false;
    isLoose ||= /absolute|fixed/.test(style.position);
  }
  const { scrollX = 0, scrollY = 0 } = defaultView ?? {};
  const isLeftToRight = getComputedStyle(documentElement).direction === 'ltr';
  const isOffPage = words.bottom + scrollY <= 0 || (isLeftToRight && words.right + scrollX <= 0);
  if (isOffPage && !isScrolled) return false;
  const frame = frameOf(inner);
  if (!frame) return true;
  return (
    frame.clientWidth > 1 &&
    frame.clientHeight > 1 &&
    isInView(frame, frame.getBoundingClientRect())
  );
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  const width = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return width > 1 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
}

/** A ground that cannot be told, such as a picture, gets the benefit of the doubt. */
function standsOut(element: Element, { color, textShadow }: CSSStyleDeclaration): boolean {
  const ink = channelsOf(color);
  if (!ink || textShadow !== 'none') return true;
  const differsFrom = (ground: number[]): boolean =>
    [0, 1, 2].reduce((sum, at) => sum + Math.abs(ink[at]! - ground[at]!), 0) * (ink[3] ?? 1) >=
    LEAST_DIFFERENCE;
  for (let box: Element | undefined = element; box; box = parentOf(box)) {
    const { backgroundColor, backgroundImage, position, colorScheme } = getComputedStyle(box);
    const ground = channelsOf(backgroundColor);
    if (!ground || backgroundImage !== 'none') return true;
    if (ground[3] !== 0) return ground[3] !== undefined || differsFrom(ground);
    if (/absolute|fixed/.test(position) || colorScheme.includes('dark')) return ink[3] !== 0;
  }
  return frameOf(element) ? ink[3] !== 0 : differsFrom([255, 255, 255]);
}

function channelsOf(colour: string): number[] | undefined {
  return /^rgba?\((.*)\)$/.exec(colour)?.[1]?.split(',').map(Number);
}
