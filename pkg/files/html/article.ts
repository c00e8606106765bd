// Readability keeps the densest part of a page. This puts back what else belongs to the article.
import type { Block } from '../block';
import { htmlBlocks } from './blocks';
import { furnitureOf, isLinkedSentence, isNamedLead, LEAD_REACH } from './furniture';

const SENTENCE_END = /[.!?]["'”’)]?$/;

/** It must be made before Readability takes the page apart. */
export function restorer(
  page: Document,
  whole: Block[],
  hasNotes: boolean,
): (kept: Block[]) => Block[] {
  const textsOf = (element: Element): string[] =>
    htmlBlocks(element, hasNotes).map(({ text }) => text);
  const headline = page.querySelector('article h1, main h1') ?? page.querySelector('h1');
  const title = headline && textsOf(headline)[0];
  const isFurniture = furnitureTest(headline);
  const pathsOf = new Map<string, string>();
  const [leads, links] = [new Set<string>(), new Set<string>()];
  const stories = [...page.querySelectorAll('article, main')];
  for (const element of page.querySelectorAll('p, div, h2')) {
    const isParagraph = element.localName === 'p';
    const isNamed = isNamedLead(element);
    if (!isParagraph && !(isNamed && !element.querySelector('div, h1'))) continue;
    const isLink = element.querySelector('a')?.textContent?.trim() === element.textContent?.trim();
    const path = isParagraph && !isLink && pathOf(element, stories);
    for (const text of textsOf(element)) {
      if (path) pathsOf.set(text, path);
      if (isFurniture(element)) continue;
      if (!isLink && (isNamed || SENTENCE_END.test(text))) leads.add(text);
      if (isLink && isLinkedSentence(text)) links.add(text);
    }
  }
  return (kept) => {
    const lengths = new Map<string | undefined, number>();
    for (const { text } of kept)
      lengths.set(pathsOf.get(text), (lengths.get(pathsOf.get(text)) ?? 0) + text.length);
    const [[body] = []] = [...lengths].sort((a, b) => b[1] - a[1]);
    const texts = new Set(kept.map(({ text }) => text));
    const isKeptProse = (block?: Block): boolean =>
      !!block && texts.has(block.text) && block.text !== title && SENTENCE_END.test(block.text);
    const top = whole.findIndex(({ text }) => text === title);
    const opening = whole.findIndex((block, index) => index > top && isKeptProse(block));
    const hasLead = top >= 0 && opening - top <= LEAD_REACH;
    const belongs = ({ text }: Block, index: number): boolean =>
      (hasLead && top < index && index < opening && leads.has(text)) ||
      (links.has(text) && (isKeptProse(whole[index - 1]) || isKeptProse(whole[index + 1]))) ||
      (!!body && pathsOf.get(text) === body && SENTENCE_END.test(text));
    /** What is missing, by the kept text that it follows. */
    const missing = new Map<string, Block[]>();
    let last = '';
    whole.forEach((block, index) => {
      if (texts.has(block.text)) last = block.text;
      else if (belongs(block, index)) missing.set(last, [...(missing.get(last) ?? []), block]);
    });
    const after = (text: string): Block[] => missing.get(text)?.splice(0) ?? [];
    return [...after(''), ...kept.flatMap((block) => [block, ...after(block.text)])];
  };
}

/** The stretches of a body between adverts come from one template, so their paragraphs stand alike. */
function pathOf(paragraph: Element, stories: Element[]): string | undefined {
  const story = paragraph.closest('article, main');
  if (!story) return undefined;
  let path = '';
  for (let at: Element | null = paragraph; at && at !== story; at = at.parentElement)
    path += `${at.localName}.${at.getAttribute('class') ?? ''} `;
  return /\.\S|\bsection\./.test(path) ? `${stories.indexOf(story)} ${path}` : undefined;
}

/** Whether an element is, or is inside, furniture. What holds the headline is none. */
function furnitureTest(headline: Element | null): (element: Element | null) => boolean {
  const known = new Map<Element | null, boolean>([[null, false]]);
  for (let at = headline?.parentElement; at; at = at.parentElement) known.set(at, false);
  return function isFurniture(element): boolean {
    if (element && !known.has(element))
      known.set(element, !!furnitureOf(element) || isFurniture(element.parentElement));
    return known.get(element) ?? false;
  };
}
