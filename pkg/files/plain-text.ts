// The one plain form that every reader gives its text.

export const squeeze = (text: string): string =>
  text
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The bare DOI, from any of the ways in which one is written. */
export const doiIn = (text = ''): string | undefined => /10\.\d{4,}\/\S+/.exec(text)?.[0];

export interface Block {
  /** An item is a list item or a table row. Items follow one another without a blank line. */
  kind: 'heading' | 'paragraph' | 'item';
  text: string;
}

const MARKS = { heading: '## ', paragraph: '', item: '- ' };

/** What stands between the words of two blocks. */
export function leadIn(block: Block, previous: Block | undefined): string {
  const gap = block.kind === 'item' && previous?.kind === 'item' ? '\n' : '\n\n';
  return (previous ? gap : '') + MARKS[block.kind];
}

export function joinBlocks(blocks: Block[]): string {
  return blocks
    .filter((block) => block.text)
    .map((block, index, kept) => leadIn(block, kept[index - 1]) + block.text)
    .join('');
}

/** Raised text, given the words before it. A note's mark is dropped, or "5" and "3" would read as 53. */
export function superscript(before: string, raised: string): string {
  const mark = raised.trim();
  const takesPower = /(?:(?<![\p{L}'’])(?:[kcmµ]?m|ft|mi|[a-zR])|(?<![\d.,])10|[x×]10)$/u;
  if (/^[-−–]?\d{1,2}$/.test(mark) && takesPower.test(before.slice(-8)))
    return [...mark].map((digit) => '⁰¹²³⁴⁵⁶⁷⁸⁹'[Number(digit)] ?? '⁻').join('');
  const isMark = /^(?:[\d\s,–\-*∗†‡§¶]+|\(\d+\)|(?:\[[^\]]*\]\s*)+(?::.*)?)$/.test(mark);
  return isMark ? (/\s$/.test(raised) ? ' ' : '') : raised;
}
