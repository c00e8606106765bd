// Files of many documents: each row or entry is a record of named fields.
import type { Document, Failure } from '../core-types';
import { problem, type ReadResult } from './content';
import { bothReadings, type DateOrder, parseDate } from './dates';
import { doiIn } from './plain-text';
import { type Dating, stated } from './stated-date';

/** `place` is where a message points, such as "line 3". */
export type Entry = { place: string } & ({ fields: Record<string, unknown> } | { problem: string });

/** The names that each field goes by, best first, as `plainName` spells them. */
const NAMES = {
  id: ['id', 'docid', 'documentid'],
  title: ['title', 'headline'],
  text: ['text', 'fulltext', 'content', 'contents', 'body', 'passage', 'abstract', 'abstractnote'],
  url: ['url', 'link'],
  date: [
    'date',
    'published',
    'datepublished',
    'publishedat',
    'publisheddate',
    'publicationdate',
    'pubdate',
    'year',
    'publicationyear',
  ],
  source: ['source', 'journal', 'publicationtitle', 'publication', 'publisher'],
  authors: ['authors', 'author', 'byline'],
  licence: ['licence', 'license', 'rights'],
  doi: ['doi'],
};
const NO_DATE = /^(?:n\.? ?d\.?|n\/?a|none|null|unknown|undated|in press|forthcoming|[-–?]+)$/i;

export const plainName = (name: string): string => name.toLowerCase().replace(/[\s_.:*-]/g, '');
export const namesText = (name: string): boolean => NAMES.text.includes(plainName(name));
export const namesField = (name: string): boolean =>
  Object.values(NAMES).flat().includes(plainName(name));

function field(fields: Record<string, unknown>, name: keyof typeof NAMES): unknown {
  const isGiven = (value: unknown): boolean =>
    typeof value === 'string' ? /\S/.test(value) : value !== null && value !== undefined;
  if (isGiven(fields[name])) return fields[name];
  const given = Object.entries(fields).filter(([, value]) => isGiven(value));
  const byName = new Map(given.map(([key, value]) => [plainName(key), value]));
  return NAMES[name].map((alias) => byName.get(alias)).find(isGiven);
}

const wording = (value: unknown): string | undefined =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : undefined;

/** What the fields say about a document. The date is still as it was written. */
export function describe(fields: Record<string, unknown>): Partial<Omit<Document, 'text'>> {
  const get = (key: keyof typeof NAMES): string | undefined => wording(field(fields, key));
  const authors = field(fields, 'authors');
  const names: unknown[] = Array.isArray(authors) ? authors : (wording(authors)?.split(';') ?? []);
  return {
    id: get('id'),
    title: get('title'),
    url: get('url'),
    date: get('date')?.replace(NO_DATE, ''),
    source: get('source'),
    licence: get('licence'),
    doi: doiIn(get('doi')),
    authors: names.flatMap((author) => wording(author) || []),
  };
}

/** `nextStep` says what an entry that was left out needs. */
export function readEntries(
  name: string,
  entries: Entry[],
  nextStep: string,
  order?: DateOrder,
): ReadResult {
  const result: ReadResult = { documents: [], problems: [] };
  const places = new Map<string, string>();
  const dated: Dated[] = [];
  const refuse = (place: string, cause: string, step = nextStep): number =>
    result.problems.push(problem(`${name}, ${place}, ${cause}.`, step));
  entries.forEach((entry, index) => {
    if ('problem' in entry) return refuse(entry.place, entry.problem);
    const { place, fields } = entry;
    const text = field(fields, 'text');
    if (typeof text !== 'string') return refuse(place, 'has no "text"');
    const { id = `${name}:${index + 1}`, title = '', date, ...details } = describe(fields);
    if (places.has(id))
      return refuse(
        place,
        `repeats the id "${id}" of ${places.get(id)}, and was left out`,
        'Give each document its own id, or remove the copy.',
      );
    places.set(id, place);
    const document: Document = { id, title, text, ...details };
    result.documents.push(document);
    if (date) dated.push({ document, place, date });
  });
  result.problems.push(...settleDates(name, dated, order));
  return result;
}

interface Dated {
  document: Dating;
  place: string;
  date: string;
}

/** Gives each document its date. One that stays in doubt goes in undated, and is reported. */
export function settleDates(name: string, dated: Dated[], given?: DateOrder): Failure[] {
  const order = given ?? orderShownBy(dated.map(({ date }) => date));
  const ambiguous: Dated[] = [];
  const unreadable: Dated[] = [];
  for (const entry of dated) {
    const date = dateOfCount(entry.date) ?? parseDate(entry.date, order);
    if (date) Object.assign(entry.document, stated(date));
    else (parseDate(entry.date, 'dmy') ? ambiguous : unreadable).push(entry);
  }
  const report = ([first, ...more]: Dated[], cause: string, nextStep: string): Failure[] => {
    if (!first) return [];
    const which = more.length ? `It and ${more.length} more like it were` : 'It was';
    return [
      problem(
        `${name}, ${first.place}, has the date "${first.date}", ${cause}. ${which} read without a date.`,
        nextStep,
      ),
    ];
  };
  return [
    ...report(
      ambiguous,
      'in which either the day or the month may come first',
      'Write dates as YYYY-MM-DD, or give the order: --date-order dmy or --date-order mdy.',
    ).map((doubt): Failure => ({ ...doubt, remedy: { type: 'choose_date_order' } })),
    ...report(unreadable, 'which cannot be read as one', 'Write dates as YYYY-MM-DD.'),
  ];
}

function orderShownBy(dates: string[]): DateOrder | undefined {
  const readings = dates.flatMap((date) => bothReadings(date) ?? []);
  const dayFirst = readings.some(({ dmy, mdy }) => dmy && !mdy);
  const monthFirst = readings.some(({ dmy, mdy }) => mdy && !dmy);
  return dayFirst === monthFirst ? undefined : dayFirst ? 'dmy' : 'mdy';
}

/** A spreadsheet's count of days, or Unix time in seconds or milliseconds. */
function dateOfCount(text: string): string | undefined {
  const day = (milliseconds: number): string => new Date(milliseconds).toISOString().slice(0, 10);
  if (/^[2-5]\d{4}(?:\.\d+)?$/.test(text)) return day(Date.UTC(1899, 11, 30 + Number(text)));
  if (/^1\d{9}(?:\d{3})?$/.test(text)) return day(Number(text.padEnd(13, '0')));
  return undefined;
}
