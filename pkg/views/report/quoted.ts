import type { Point } from '../../core-types';

/** Without an LLM a point is its source's own words, unless it is a row whose units were spelt out. */
export function isQuoted({ confidence, reasoning, statement, citations }: Point): boolean {
  const quotes = citations.map(({ quote }) => quote).join('');
  return confidence === null && !reasoning && letters(statement) === letters(quotes);
}

/** With the signs of units, which a row may lack. */
export function letters(text: string): string {
  return text.replace(/[^\p{L}\p{N}\p{Sc}%]/gu, '');
}
