import type { Point } from '../../core-types';

/** Without an LLM a point is its source's own words, unless it is a row whose units were spelt out. */
export function isQuoted({ confidence, reasoning, statement, citations }: Point): boolean {
  const quotes = citations.map(({ quote }) => quote).join('');
  return confidence === null && !reasoning && letters(statement) === letters(quotes);
}

/** A row keeps its header's "£000", so a reader must be told that its figures are not to be scaled again. */
export function shownStatement(point: Point): string {
  const isSpeltOut = point.confidence === null && !isQuoted(point);
  return `${isSpeltOut ? 'With its figures in full: ' : ''}${point.statement}`;
}

/** With the signs of units, which a row may lack. */
export function letters(text: string): string {
  return text.replace(/[^\p{L}\p{N}\p{Sc}%]/gu, '');
}
