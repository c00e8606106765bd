// RIS and BibTeX, as reference managers export them. An entry's abstract is its text.
import type { ReadResult } from './content';
import { parseDate } from './dates';
import { doiIn, squeeze } from './plain-text';
import { type Entry, readEntries } from './records';

interface Reference {
  title?: string;
  abstract?: string;
  authors: string[];
  date?: string;
  year?: string;
  source?: string;
  doi?: string;
  url?: string;
  licence?: string;
}

export function readReferences(name: string, entries: Entry[]): ReadResult {
  const nextStep =
    'Add its abstract in your reference manager and export again, or add the work itself as a PDF.';
  return readEntries(name, entries, nextStep);
}

export function toEntry(name: string, reference: Reference, index: number): Entry {
  const { title = '', abstract, date = '', year = '', url, ...rest } = reference;
  const place = `entry ${index + 1}${title && ` ("${title}")`}`;
  if (!abstract?.trim()) return { place, problem: 'has no abstract, and was left out' };
  const doi = doiIn(reference.doi);
  const fields = {
    ...rest,
    // Citation keys may be empty or repeated, and change from one export to the next.
    id: doi
      ? `doi:${doi.toLowerCase()}`
      : `${name}:${squeeze(`${title || index + 1} ${year.slice(0, 4)}`)}`,
    title: withoutTags(title),
    text: withoutTags(abstract),
    date: parseDate(date) ?? parseDate(year) ?? /\b\d{4}\b/.exec(`${year} ${date}`)?.[0],
    doi,
    url: url?.split(/\s/)[0] || (doi && `https://doi.org/${doi}`),
  };
  return { place, fields };
}

/** Publishers leave HTML and JATS tags in abstracts. */
function withoutTags(text: string): string {
  return text
    .replace(/<\/?(?:jats:)?(?:p|sec|title|h\d|br)(?: [^<>]*)?\/?>/g, '\n\n')
    .replace(/<sup>/g, '^')
    .replace(/<\/?(?:jats:\w+|[biu]|em|strong|italic|bold|su[bp]|span|a)(?: [\w-]+=[^<>]*)?>/g, '')
    .split(/\n\s*\n/)
    .map(squeeze)
    .filter(Boolean)
    .join('\n\n');
}
