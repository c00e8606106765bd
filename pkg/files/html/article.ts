import type { Block } from '../plain-text';
import { htmlBlocks } from './blocks';

/**
 * Readability keeps the densest part of a page, and a body may be cut in several by adverts. The
 * function that this returns puts back the paragraphs that stand as the kept ones do. It must be
 * made before Readability takes the page apart.
 */
export function restorer(
  page: Document,
  whole: Block[],
  hasNotes: boolean,
): (kept: Block[]) => Block[] {
  const pathsOf = new Map<string, string>();
  const stories = [...page.querySelectorAll('article, main')];
  for (const paragraph of page.querySelectorAll('article p, main p')) {
    const story = paragraph.closest('article, main') as Element;
    let path = '';
    for (let at: Element | null = paragraph; at && at !== story; at = at.parentElement)
      path += `${at.localName}.${at.getAttribute('class') ?? ''} `;
    if (!/\.\S/.test(path) || paragraph.querySelector('a')?.textContent === paragraph.textContent)
      continue;
    for (const { text } of htmlBlocks(paragraph, hasNotes))
      pathsOf.set(text, `${stories.indexOf(story)} ${path}`);
  }
  return (kept) => {
    const lengths = new Map<string | undefined, number>();
    for (const { text } of kept)
      lengths.set(pathsOf.get(text), (lengths.get(pathsOf.get(text)) ?? 0) + text.length);
    const [[body] = []] = [...lengths].sort((a, b) => b[1] - a[1]);
    const texts = new Set(kept.map(({ text }) => text));
    /** What is missing, by the kept text that it follows. */
    const missing = new Map<string, Block[]>();
    let last = '';
    for (const block of body ? whole : []) {
      if (texts.has(block.text)) last = block.text;
      else if (pathsOf.get(block.text) === body && /[.!?]["'”’)]?$/.test(block.text))
        missing.set(last, [...(missing.get(last) ?? []), block]);
    }
    const after = (text: string): Block[] => missing.get(text)?.splice(0) ?? [];
    return [...after(''), ...kept.flatMap((block) => [block, ...after(block.text)])];
  };
}
