// Picks a page's article from its survey: the box with the most prose and the least of all else.
import {
  type Furniture,
  furnitureOf,
  isDeclaredBody,
  isDeclaredFurniture,
  isLinkedSentence,
  isMain,
  isNamedLead,
  LEAD_REACH,
} from '../files/html/furniture';
import type { Work } from './slices';
import type { Block, Box, Survey } from './survey';

interface Tally {
  furniture?: Furniture;
  /** Characters of prose in it, less those of links and scraps. Furniture in it adds nothing. */
  value: number;
  /** How likely an article is to stand here, going by the boxes around it. */
  odds: number;
  isInMain: boolean;
  holdsLandmark: boolean;
  holdsHeadline?: boolean;
  richest?: Box;
}

const ODDS = { never: 0, rarely: 0.4 };
const ODDS_OUTSIDE_MAIN = 0.3;
/** Less than this, outside an empty `main`, is what a page shows while it loads. */
const LEAST_OUTSIDE_MAIN = 100;
/** A child with this share of a box's value is the article, and the rest is what surrounds it. */
const LIONS_SHARE = 0.85;
const LEAST_OF_TWIN = 200;
const SENTENCE_END = /[.!?…。！？؟।]["”’»)\]]*(\s|$)/;
const LONG_WITHOUT_STOP = 120;
const MOSTLY = 0.7;

/** Remembers where it found the article, so that text appended elsewhere adds to it. */
export class ArticleFinder {
  private readonly homes = new WeakSet<Element>();
  private readonly seen = new WeakSet<Element>();

  /** The article's blocks, in order. */
  *find(page: Survey): Work<Block[]> {
    const tallies = yield* tally(page);
    const best = yield* bestOf(tallies);
    const home = best && narrowed(best, tallies);
    if (home) this.homes.add(home.element);
    const homeOdds = home ? tallies.get(home)!.odds : 1;
    const inside = new Set<Box | undefined>();
    /** The boxes around the homes that were passed so far. */
    const around = new Set<Box | undefined>();
    for (const [box, { furniture, value, odds, isInMain }] of tallies) {
      const { element, parent } = box;
      if (value > 0 && odds >= homeOdds && !inside.has(parent)) {
        const isAppended = !this.seen.has(element) && !!parent && this.seen.has(parent.element);
        const goesOn = isAppended && !furniture && around.has(parent);
        const isTwin =
          home && ((value > LEAST_OF_TWIN && areTwins(box, home)) || areSections(box, home));
        if (isTwin || (goesOn && (isInMain || parent === home?.parent))) this.homes.add(element);
      }
      if (this.homes.has(element)) {
        for (let outer = parent; outer && !around.has(outer); outer = outer.parent)
          around.add(outer);
        inside.add(box);
      } else if (inside.has(parent) && !furniture) inside.add(box);
      yield;
    }
    for (const { element } of page.boxes) yield void this.seen.add(element);
    const body = new Set(withoutLinks(page.blocks.filter(({ box }) => inside.has(box))));
    const leads = yield* leadsOf(page.blocks, body, tallies);
    return page.blocks.filter((block) => body.has(block) || leads.has(block));
  }
}

/** A paragraph that is one link stays if it is a sentence, and stands beside prose. */
function withoutLinks(blocks: Block[]): Block[] {
  const isBesideProse = (index: number): boolean =>
    [blocks[index - 1], blocks[index + 1]].some((other) => other && valueOf(other) > 0);
  return blocks.filter(
    (block, index) =>
      !isLinkAlone(block) ||
      (isLinkedSentence(block.text) && !!block.box.element.closest('p') && isBesideProse(index)),
  );
}

/** The prose between a headline and its body. */
function* leadsOf(blocks: Block[], body: Set<Block>, tallies: Map<Box, Tally>): Work<Set<Block>> {
  const isLead = (block: Block): boolean => {
    let isNamed = false;
    for (let box: Box | undefined = block.box; box; box = box.parent) {
      const { furniture, holdsHeadline } = tallies.get(box)!;
      if (holdsHeadline) break;
      if (furniture) return false;
      isNamed ||= isNamedLead(box.element);
    }
    return !isLinkAlone(block) && (isNamed || valueOf(block) > 0);
  };
  const isInMain = ({ box }: Block): boolean => tallies.get(box)!.isInMain;
  const leads = new Set<Block>();
  let top: number | undefined;
  for (const [index, block] of blocks.entries()) {
    if (block.box.element.closest('h1')) top = isLinkAlone(block) ? undefined : index;
    else if (top !== undefined && body.has(block)) {
      // A heading outside the main content is the site's name.
      if (index - top <= LEAD_REACH && isInMain(blocks[top]!) === isInMain(block))
        for (const lead of blocks.slice(top + 1, index).filter(isLead)) leads.add(lead);
      top = undefined;
    }
    yield;
  }
  return leads;
}

function* bestOf(tallies: Map<Box, Tally>): Work<Box | undefined> {
  const hasMain = [...tallies.values()].some(({ isInMain }) => isInMain);
  let best: Box | undefined;
  let bestScore = 0;
  for (const [box, { value, odds, isInMain }] of tallies) {
    const isOutside = hasMain && !isInMain;
    const score = value * odds * (isOutside ? ODDS_OUTSIDE_MAIN : 1);
    if (score > bestScore && (!isOutside || score > LEAST_OUTSIDE_MAIN))
      [best, bestScore] = [box, score];
    yield;
  }
  return best;
}

/** Made from one template: the stretches of a body between adverts, or the articles of an endless page. */
function areTwins(a: Box, b: Box): boolean {
  const shapeOf = (box?: Box): string =>
    `${box?.depth} ${box?.element.localName} ${box?.element.classList[0]}`;
  return (
    !!b.element.classList[0] && shapeOf(a) === shapeOf(b) && shapeOf(a.parent) === shapeOf(b.parent)
  );
}

/** They stand alike all the way up to the one story that holds both, so even a short one counts. */
function areSections(a: Box, b: Box): boolean {
  if (a.depth !== b.depth) return false;
  let isMarked = false;
  for (; a !== b; [a, b] = [a.parent!, b.parent!]) {
    const [{ localName }, names] = [a.element, a.element.getAttribute('class')];
    if (localName !== b.element.localName || names !== b.element.getAttribute('class'))
      return false;
    if (localName === 'article') return false;
    isMarked ||= !!names || localName === 'section';
  }
  return isMarked && !!a.element.closest('article, main, [role=main]');
}

/** All under a root that was named, but for what its markup declares to be something else. */
export function* wholeArticle({ boxes, blocks }: Survey): Work<Block[]> {
  const inside = new Set<Box>();
  for (const box of boxes) {
    if (!box.parent || (inside.has(box.parent) && !isDeclaredFurniture(box.element)))
      inside.add(box);
    yield;
  }
  return blocks.filter(({ box }) => inside.has(box));
}

function* tally({ boxes, blocks }: Survey): Work<Map<Box, Tally>> {
  const tallies = new Map<Box, Tally>();
  for (const box of boxes) {
    const { element, parent } = box;
    const isInMain = isMain(element) || (!!parent && tallies.get(parent)!.isInMain);
    const holdsLandmark = isMain(element) || isDeclaredBody(element);
    const furniture = holdsLandmark ? undefined : furnitureOf(element);
    tallies.set(box, { furniture, value: 0, odds: 1, isInMain, holdsLandmark });
    yield;
  }
  for (const block of blocks) {
    tallies.get(block.box)!.value += valueOf(block);
    yield;
  }
  for (const box of boxes.toReversed()) {
    const own = tallies.get(box)!;
    const parent = box.parent && tallies.get(box.parent);
    // Whatever it is called, what holds the main content is a part of the layout.
    if (own.holdsLandmark) own.furniture = undefined;
    else if (own.value > 0 && !own.furniture && floatsOverPage(box)) own.furniture = 'rarely';
    // An opinion piece may be named `comment`, and a layout `sticky-footer`.
    if (own.holdsHeadline && own.furniture && !isDeclaredFurniture(box.element))
      own.furniture = 'rarely';
    if (!parent) continue;
    parent.holdsHeadline ||= own.holdsHeadline || box.element.localName === 'h1';
    parent.holdsLandmark ||= own.holdsLandmark;
    if (own.furniture) continue;
    parent.value += own.value;
    if (!parent.richest || own.value > tallies.get(parent.richest)!.value) parent.richest = box;
    yield;
  }
  for (const [{ parent }, own] of tallies) {
    const outer = parent ? tallies.get(parent)!.odds : 1;
    // Names repeat from a wrapper to what it wraps, so they count once.
    own.odds = Math.min(outer, own.furniture ? ODDS[own.furniture] : 1);
    yield;
  }
  return tallies;
}

/** Stops above a lone paragraph, whose short neighbours belong with it. */
function narrowed(box: Box, tallies: Map<Box, Tally>): Box {
  const least = tallies.get(box)!.value * LIONS_SHARE;
  for (let child; (child = tallies.get(box)!.richest); box = child) {
    if (isDeclaredBody(box.element) || tallies.get(child)!.value < least) break;
  }
  while (box.parent && isWithinText(box.element) && !tallies.get(box)!.furniture) box = box.parent;
  return box;
}

function isWithinText({ localName }: Element): boolean {
  return /^(p|li|[uod]l|blockquote|pre|table|tbody|tr|span|b|i|em|strong)$/.test(localName);
}

function valueOf(block: Block): number {
  const { text, linked } = block;
  if (isLinkAlone(block)) return -Math.min(text.length, 60) / 2;
  const isProse = text.length > LONG_WITHOUT_STOP || SENTENCE_END.test(text);
  return isProse ? text.length - linked : 0;
}

/** A menu item or the headline of another story. A sentence may be a link, but for its full stop. */
export function isLinkAlone({ text, linked }: Block): boolean {
  if (linked >= text.length) return true;
  return linked > text.length * MOSTLY && !/[.。]["”’]?$/.test(text);
}

function floatsOverPage({ element }: Box): boolean {
  return getComputedStyle(element).position === 'fixed';
}
