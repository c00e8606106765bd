// The one plain form that every reader gives its text.
import type { SourceBlock } from '../core-types';
import type { Block } from './block';
import { type PlacedBlock, structureOf } from './structure';
import { withoutUnticked } from './tick-boxes';

export const squeeze = (text: string): string =>
  text
    // A combining stroke strikes out the character before it.
    .replace(/[\u00ad\u200b\ufeff]|.[\u0335\u0336]/gu, '')
    .replace(/\s+/g, ' ')
    .trim();

/** The bare DOI, from any of the ways in which one is written. */
export const doiIn = (text = ''): string | undefined => /10\.\d{4,}\/\S+/.exec(text)?.[0];

const MARKS = { heading: '## ', paragraph: '', item: '- ' };

/** What stands between the words of two blocks. */
export function leadIn(block: Block, previous: Block | undefined): string {
  const isList = block.kind === 'item' && previous?.kind === 'item';
  const gap = isList && block.table === previous.table ? '\n' : '\n\n';
  return (previous ? gap : '') + MARKS[block.kind];
}

export function joinBlocks(blocks: Block[]): { text: string; blocks: SourceBlock[] } {
  const lines = withoutUnticked(blocks.flatMap(({ text }) => text.split('\n'))).values();
  const asserted = (text: string): string =>
    text
      .split('\n')
      .flatMap((given) => lines.next().value || (given ? [] : ''))
      .join('\n');
  const placed: PlacedBlock[] = [];
  let whole = '';
  for (const block of blocks) {
    const kept = asserted(block.text);
    // Speech is no form, and its times index the words as they were given.
    const text = block.turn ? block.text : kept;
    if (!text) continue;
    whole += leadIn(block, placed.at(-1));
    placed.push({ ...block, text, start: whole.length });
    whole += text;
  }
  return { text: whole, blocks: structureOf(placed) };
}

/** What is known of raised text, beyond the words before it. */
export interface Surroundings {
  after?: string;
  /** In a text without notes, a raised number after a figure is part of it. */
  hasNotes?: boolean;
}

const inDigits = (text: string, digits: string, minus: string): string =>
  [...text].map((digit) => digits[Number(digit)] ?? minus).join('');

/** Lowered text. Digits after a digit stay low, or "10" and "2" would read as 102. */
export const subscript = (before: string, lowered: string): string =>
  /\d$/.test(before.slice(-1)) && /^\d+$/.test(lowered)
    ? inDigits(lowered, '₀₁₂₃₄₅₆₇₈₉', '')
    : lowered;

/** Raised text, given the words before it. A note's mark is dropped, or "5" and "3" would read as 53. */
export function superscript(
  before: string,
  raised: string,
  { after = '', hasNotes = true }: Surroundings = {},
): string {
  const [mark, end] = [raised.trim(), before.slice(-12)];
  if (/^\d+$/.test(mark) && /^[/⁄]\d/.test(after)) return /\d$/.test(end) ? ` ${mark}` : mark;
  if (/^\d\d$/.test(mark) && /[$£€][\d,]*\d$/.test(end) && !hasNotes) return `.${mark}`;
  const takesPower = /(?:(?<![\p{L}'’])(?:[kcmµ]?m|ft|mi|[a-zR])|(?<![\d.,])10|[x×]10)$/u;
  const isBase = !hasNotes && /(?<![\d.,$£€])\d{1,3}(?:\.\d+)?$/.test(end);
  if (/^[-−–]?\d{1,3}$/.test(mark) && (isBase || (!/\d{3}/.test(mark) && takesPower.test(end))))
    return inDigits(mark, '⁰¹²³⁴⁵⁶⁷⁸⁹', '⁻');
  const isMark = /^(?:[\d\s,–\-*∗†‡§¶]+|\(\d+\)|(?:\[[^\]]*\]\s*)+(?::.*)?)$/.test(mark);
  return isMark ? (/\s$/.test(raised) ? ' ' : '') : raised;
}

/** Whether raised text can only be a note's mark, which shows that the text has notes. */
export const marksNote = (before: string, raised: string): boolean =>
  /^\s*\d/.test(raised) && !/\d$/.test(before.slice(-1)) && !superscript(before, raised).trim();
