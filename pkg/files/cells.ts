// What a table's cell looks like.

/** "£000" is a unit. */
const THOUSANDS = /^\(?\p{Sc}? ?['’,]?000\)?$/u;

export const isFigure = (cell: string): boolean =>
  /\d/.test(cell) && !/\p{L}/u.test(cell) && !THOUSANDS.test(cell);

export const isYear = (cell: string): boolean => /^(?:1[89]|20)\d\d(?:[-–/]\d{2,4})?$/.test(cell);

/** One number, perhaps with a sign, a currency or a scale. A date or a range is not one. */
export const isAmount = (cell: string): boolean =>
  /^[-−+(]*(?:[A-Z]{0,2}\p{Sc} ?)?[-−(]?\.?\d[\d.,'’ ]*(?:%|\p{Sc}|k|m|bn)?\)?%?$/u.test(cell) &&
  !/^\d\d?\.\d\d?\.\d{4}$/.test(cell) &&
  !THOUSANDS.test(cell);

/** It stands where a figure is missing. */
export const isPlaceholder = (cell: string): boolean =>
  /^(?:[^\p{L}\d]*|\[?\p{L}\]?|n\.?\/?[adkm]\.?|nil|none|null|nan|unknown|tb[acd]|not \p{L}+|#.+)$/iu.test(
    cell,
  );

export const distinct = (cells: string[]): string[] => [...new Set(cells.filter(Boolean))];

/** A title, a subheading or a note: one wording, perhaps merged over several columns. */
export function isLone(cells: string[]): boolean {
  const first = cells.find(Boolean) ?? '';
  return cells.every((cell) => !cell || cell === first) && (!isFigure(first) || isYear(first));
}

/** Such lines stand under a table. */
export const isFootnote = (text: string): boolean => /^(?:sources?|notes?)\b|^[*†‡[]/i.test(text);

const SCALE = String.raw`(?:thousands?|millions?|billions?|['’]?000s?|bn|mn?|k)`;
const UNITS = new RegExp(
  [
    String.raw`(?:\p{Sc}|\b(?:usd|gbp|eur)) ?${SCALE}\b`,
    String.raw`(?:^|\(|\bin )(?:thousands|millions|billions|per ?cent|%|\p{Sc}(?!\s?\d))`,
    String.raw`\b(?:figures|amounts|values|numbers|prices|data) (?:\p{L}+ ){0,3}in\b`,
    String.raw`^\(?(?:units?:|in (?:\p{L}+ )?(?:dollars|pounds|euros|tonnes))`,
  ].join('|'),
  'iu',
);

/** Such as "(in millions)" or "All figures are in £000". */
export const isUnitNote = (text: string): boolean => text.length <= 200 && UNITS.test(text);
