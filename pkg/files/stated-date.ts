// The date that a document gives itself, at its head.
import type { Document } from '../core-types';
import { type DateOrder, parseDate } from './dates';

const HEAD_LINES = 15;
const HEAD_CHARS = 3000;

const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun|lun|mar[dt]|mer|jeu|ven|sam|dim|die|mit|don|fre|son)\p{L}*\.?,? )?`;
const DAY = [
  String.raw`\d{4}-\d\d-\d\d`,
  String.raw`\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)`,
  String.raw`\d\d?(?:st|nd|rd|th|er|\.)?[- ](?:of |de )?\p{L}{3,10}\.?,?[- ](?:de )?\d{4}`,
  String.raw`\p{L}{3,10}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}`,
].join('|');
const A_DAY = String.raw`${WEEKDAY}(?:the |le |den )?(?<date>${DAY})(?!\d)`;
const A_DAY_OR_MONTH = A_DAY.replace(DAY, String.raw`${DAY}|\p{L}{3,10},? \d{4}`);
const LABEL = [
  '(?:first |originally )?(?:published|posted|issued|released)(?: online)?',
  '(?:publication|issue|release|report|meeting) date',
  'date(?:d| published| issued| of (?:publication|issue|release|report|meeting))?',
  'for immediate release',
  String.raw`filed(?: with [\p{L}. ]{2,60}?)?`,
  'sent|publié|veröffentlicht|datum|publicado|fecha',
].join('|');
const PLACE = String.raw`\p{L}[\p{L}.'’ -]{1,30}(?:, \p{L}[\p{L}. ]{1,20})?`;
const OCCASION =
  'meeting|minutes|hearing|session|call|conference|briefing|interview|webcast|transcript|speech|statement|report to';
/** With one of these, a line is a sentence about an occasion and not its title. */
const TELLS = 'is|are|was|were|will|has|had|said|next|last|previous|after|before|until';

const pattern = (source: string): RegExp => new RegExp(source, 'iu');
/** Best first. */
const FORMS = [
  pattern(String.raw`(?:^|[|·•—–] ?|[.;] )(?:${LABEL})(?: on| in| am| el)?[:,]? ${A_DAY_OR_MONTH}`),
  pattern(String.raw`^(?:${LABEL})(?: in)?:? (?<date>\d{4})\.?$`),
  // A news agency's dateline, and a byline.
  pattern(String.raw`^${PLACE}(?:,| ?[—–(]) ?${A_DAY}\)? ?(?:\([^()]+\) ?|/\w+/ ?)?(?:[—–:]|--? )`),
  pattern(String.raw`^by [\p{L}.'’ ,-]{3,60}?(?:,| [|·•—–-]| on) ${A_DAY}\.?$`),
  // The title of a record: "Meeting of the Cabinet, 11 February 2025, 6.30pm".
  pattern(
    String.raw`^(?!.*\b(?:${TELLS})\b)(?=.{0,160}$).*\b(?:${OCCASION})\b.*?(?:[,:]| [|·•—–-]| held(?: on)?) ${A_DAY}(?:\.?$|(?:,| at| [|·•—–-]) (?:\d|[^.]*$))`,
  ),
  // A line that is only a date, as in a letter.
  pattern(
    String.raw`^(?:${PLACE}(?:,| [|·•—–])) ${A_DAY}$|^${A_DAY.replace('?<date>', '?<alone>')}\.?$`,
  ),
  pattern(String.raw`^(?<date>\p{L}{3,10},? \d{4})$`),
];
/** These date something else than the document. */
const OTHER_DATE =
  /\b(?:updated?|modified|revised|accessed|retrieved|printed|due|deadline|born|expires?)\b/i;

export type Dating = Pick<Document, 'date' | 'date_from'>;

export const stated = (date: string | undefined): Dating =>
  date ? { date, date_from: 'stated' } : {};

/** The date at the head of a text, or else the day on which its file was saved. */
export function dating(text: string, order?: DateOrder, saved?: string): Dating {
  const date = dateAtHead(text, order);
  return date || !saved ? stated(date) : { date: saved, date_from: 'saved' };
}

function dateAtHead(text: string, order?: DateOrder): string | undefined {
  const linesOf = (part: string): string[] =>
    part
      .split('\n')
      .map((line) =>
        line
          .replace(/^\s*(?:#+|-) /, '')
          .replace(/\s+/g, ' ')
          .trim(),
      )
      .filter(Boolean);
  const head = text.slice(0, HEAD_CHARS);
  // In a text with hard line ends, a sentence may end in a line that is only a date.
  const lines = linesOf(head.replace(/(?<= (?:on|of|in|by|from|since|until|to))\n(?!\n)/g, ' '));
  const tomorrow = new Date(Date.now() + 86_400_000).toISOString();
  const datesIn = (form: RegExp, among: string[]): string[] =>
    among.flatMap((line) => {
      const { 0: words = '', groups } = form.exec(line) ?? {};
      const date = parseDate(groups?.date ?? groups?.alone ?? '', order);
      return date && date <= tomorrow && !OTHER_DATE.test(words) ? date : [];
    });
  for (const form of FORMS) {
    const [date] = datesIn(form, lines.slice(0, HEAD_LINES));
    // Several of one form are the entries of a table or a diary.
    if (date && new Set(datesIn(form, lines)).size === 1) return date;
  }
  return undefined;
}
