// A stored number as Excel shows it.
import { format, isDateFormat } from 'numfmt';

/** A file names these by number alone. Dates and currencies differ by country, so none is assumed. */
const BUILT_IN: Record<string, string> = {
  1: '0',
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  11: '0.00E+00',
  12: '# ?/?',
  13: '# ??/??',
  14: 'yyyy-mm-dd',
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: 'yyyy-mm-dd h:mm',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
  48: '##0.0E+0',
  ...alike([5, 6, 37, 38, 41, 42], '#,##0;(#,##0)'),
  ...alike([7, 8, 39, 40, 43, 44], '#,##0.00;(#,##0.00)'),
  ...alike([27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58], 'yyyy-mm-dd'),
};
/** From the start of 1900, as Excel counts, to the start of 1904. */
const DAYS_TO_1904 = 1462;

function alike(ids: number[], pattern: string): Record<string, string> {
  return Object.fromEntries(ids.map((id) => [id, pattern]));
}

export type NumberFormat = (value: number) => string;

/** Excel keeps 15 digits, and a wide column shows them. */
const general: NumberFormat = (value) => String(Number(value.toPrecision(15)));

export function numberFormat(id: string, own?: string, countsFrom1904 = false): NumberFormat {
  // A pattern's own country would swap the separators in some cells and not in others.
  const pattern = (own ?? BUILT_IN[id])?.replace(/(\[\$[^\][-]*)-[^\][]*\]/g, '$1]');
  if (!pattern || /^(?:general|@)$/i.test(pattern)) return general;
  const isDay = countsFrom1904 && isDateFormat(pattern) && !/\[[hms]+\]/i.test(pattern);
  return (value) => {
    try {
      return format(pattern, value + (isDay ? DAYS_TO_1904 : 0));
    } catch {
      return general(value);
    }
  };
}
