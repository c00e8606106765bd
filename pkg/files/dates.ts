// Dates as people spell them. Content scripts load this file, so it imports nothing.

/** Whether the day or the month comes first in 01/02/2024. */
export type DateOrder = 'dmy' | 'mdy';

/** English, French, German and Spanish, in full or cut short. */
const MONTHS = [
  'january janvier januar enero',
  'february février februar febrero',
  'march mars märz marzo',
  'april avril abril',
  'may mai mayo',
  'june juin juni junio',
  'july juillet juli julio',
  'august août agosto',
  'september septembre septiembre',
  'october octobre oktober octubre',
  'november novembre noviembre',
  'december décembre dezember diciembre',
].map((names) => names.split(' '));

const YEAR_FIRST = /(?<![\d./-])(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d)/;
const YEAR_LAST = /(?<![\d./-])(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)/;
const WITH_MONTH_NAME = [
  /(?<![\d:])(?<day>\d\d?)(?:st|nd|rd|th|er)?[-./ ]*(?:of |de )?(?<month>\p{L}{3,})[-.,/ ]*(?:de )?(?<year>\d{4}|(?<=-)\d\d)(?![\d:])/gu,
  /(?<!\p{L})(?<month>\p{L}{3,})[-. ]+(?<day>\d\d?)(?:st|nd|rd|th)?[-, ]+(?:[\d:]{8} (?:\w+ )?)?(?<year>\d{4})(?!\d)/gu,
  /^(?<year>\d{4})[-,/ ]+(?<month>\p{L}{3,})(?:[-./ ]+(?<day>\d\d?)(?!\d))?/gu,
  /(?<!\p{L})(?<month>\p{L}{3,})[-.,/ ]+(?<year>\d{4})(?!\d)/gu,
];

/** The first date in `text` as YYYY, YYYY-MM or YYYY-MM-DD. One that reads two ways needs `order`. */
export function parseDate(text: string, order?: DateOrder): string | undefined {
  const spelled = text.replace(/\s+/g, ' ').trim().toLowerCase();
  const yearFirst =
    YEAR_FIRST.exec(spelled) ??
    /^(\d{4})(\d\d)(\d\d)(?:$|t|\d{4})/.exec(spelled) ??
    /^(\d{4})(?:[-/](\d\d?))?\/*$/.exec(spelled);
  if (yearFirst) return calendarDate(yearFirst[1], yearFirst[2], yearFirst[3]);
  const readings = bothReadings(spelled);
  if (readings) {
    const { dmy, mdy } = readings;
    return dmy && mdy && dmy !== mdy ? order && readings[order] : (dmy ?? mdy);
  }
  for (const pattern of WITH_MONTH_NAME) {
    for (const { groups: { year, month = '', day } = {} } of spelled.matchAll(pattern)) {
      const number = MONTHS.findIndex((names) => names.some((name) => name.startsWith(month))) + 1;
      if (number) return calendarDate(year, String(number), day);
    }
  }
  const monthFirst = /^(\d\d?)[-/.](\d{4})$/.exec(spelled);
  return monthFirst ? calendarDate(monthFirst[2], monthFirst[1]) : undefined;
}

/** What a date such as 01/02/2024 means in each order, where that is a real day. */
export function bothReadings(text: string): Record<DateOrder, string | undefined> | undefined {
  const [, first, separator, second, year] = YEAR_LAST.exec(text) ?? [];
  if (!year) return undefined;
  const dmy = calendarDate(year, second, first);
  // Those who write dates with dots put the day first.
  return { dmy, mdy: dmy && separator === '.' ? undefined : calendarDate(year, first, second) };
}

function calendarDate(year = '', month?: string, day?: string): string | undefined {
  const nextYear = new Date().getFullYear() + 1;
  const fullYear = year.length > 2 ? Number(year) : nextYear - ((nextYear - Number(year)) % 100);
  const date = new Date(Date.UTC(fullYear, Number(month ?? 1) - 1, Number(day ?? 1)));
  if (fullYear < 1000 || date.getUTCMonth() + 1 !== Number(month ?? 1)) return undefined;
  return date.toISOString().slice(0, day ? 10 : month ? 7 : 4);
}
