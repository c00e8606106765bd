import type { Failure } from '../../core-types';
import { problem } from '../content';
import type { Page } from './furniture';

export const OCR =
  'Use a sharp, upright scan, or run it through other text recognition (OCR), such as ocrmypdf.';

/** A page that is this much picture, with no more text than a stamp has, is a scan. */
const SCAN_SHARE = 0.4;
const STAMP_CHARS = 300;

/** `scans` are the indexes of those that recognition has not read. */
export function unreadPages(name: string, pages: Page[], scans: number[]): Failure[] {
  return [...unreadScans(name, pages, scans), ...lostWords(name, pages)];
}

export function lostWords(name: string, pages: Page[]): Failure[] {
  const numbers = pages.flatMap(({ hasLostWords }, index) => (hasLostWords ? [index + 1] : []));
  if (!numbers.length) return [];
  const where = `${numbers.length > 1 ? 'pages' : 'page'} ${inRanges(numbers)}`;
  return [
    problem(
      `${name} has words in a font that cannot be read, as some Chinese, Japanese and Korean ones cannot. Not read: those words on ${where}.`,
      'Print the file to a new PDF, which embeds its fonts, and try again.',
    ),
  ];
}

/** By their index. `bare` are the same pages without their running headers and footers. */
export function scansAmong(pages: Page[], bare: Page[]): Map<number, Page> {
  const letters = (page?: Page): number =>
    [page?.runs ?? [], ...(page?.turned ?? [])]
      .flat()
      .reduce((sum, { text }) => sum + (text.match(/[\p{L}\p{N}]/gu)?.length ?? 0), 0);
  const scans = [...pages.entries()].filter(([index, page]) => {
    const own = letters(bare[index]);
    const isScan = page.pictured >= SCAN_SHARE ? own < STAMP_CHARS : page.pictured > 0.1 && !own;
    return isScan || (!letters(page) && !page.isBlank && !page.hasLostWords);
  });
  return new Map(scans);
}

function unreadScans(name: string, pages: Page[], scans: number[]): Failure[] {
  const unread = scans.map((index) => index + 1);
  if (!unread.length) return [];
  const [which, have, look] =
    unread.length > 1
      ? ['pages', 'have', 'they look like scans']
      : ['page', 'has', 'it looks like a scan'];
  return [
    problem(
      `${unread.length} of the ${pages.length} pages of ${name} ${have} no text that can be read, or only a few words beside a picture: ${look}. Not read: ${which} ${inRanges(unread)}.`,
      OCR,
    ),
  ];
}

function inRanges(numbers: number[]): string {
  return numbers
    .map((number, index) => {
      const follows = numbers[index - 1] === number - 1;
      if (!follows) return `, ${number}`;
      return numbers[index + 1] === number + 1 ? '' : `–${number}`;
    })
    .join('')
    .slice(2);
}
