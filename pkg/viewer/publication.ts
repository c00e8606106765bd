// The published file comes from a server, so nothing in it is taken on trust.
import type { Publication, PublishedQuote } from '../core-types';
import { fail, type PlumblineError } from '../failure';

export type PublishedVerdict = Omit<Publication['verdicts'][number], 'quotes'> & {
  quotes: (PublishedQuote & { language?: string })[];
};

const VERSION = 1;
const MOST_VERDICTS = 1000;
const VERDICTS: unknown[] = ['TRUE', 'FALSE', 'UNCERTAIN'];

export function verdictsIn(json: string): PublishedVerdict[] {
  const { version, verdicts } = membersOf(parse(json));
  if (typeof version === 'number' && version > VERSION) {
    const message = `The file of verdicts has version ${version}, and this viewer reads version ${VERSION}.`;
    throw fail('input', message, 'Update the viewer.');
  }
  if (version !== VERSION || !Array.isArray(verdicts)) throw invalid('it is no Plumbline export');
  if (verdicts.length > MOST_VERDICTS) throw invalid(`it has over ${MOST_VERDICTS} verdicts`);
  for (const [index, verdict] of verdicts.entries()) {
    const fault = faultOf(membersOf(verdict));
    if (fault) throw invalid(`verdict ${index + 1} ${fault}`);
  }
  return verdicts as PublishedVerdict[];
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    throw invalid('it is not JSON');
  }
}

function faultOf(entry: Record<string, unknown>): string | undefined {
  const { words, verdict, sourcing, checked_at, quotes } = entry;
  const lacking = ['words', 'before', 'after', 'claim'].find((name) => !isText(entry[name]));
  if (lacking || !(words as string).trim()) return `has no "${lacking ?? 'words'}"`;
  if (!VERDICTS.includes(verdict)) return 'is not TRUE, FALSE or UNCERTAIN';
  if (!isText(sourcing ?? '')) return 'has a "sourcing" that is not text';
  if (!isText(checked_at) || !/^\d{4}-\d\d-\d\d/.test(checked_at)) return 'has no date';
  if (!Array.isArray(quotes) || (quotes.length === 0 && verdict !== 'UNCERTAIN'))
    return 'has no quote';
  for (const { quote, title, source, date, link, language } of quotes.map(membersOf)) {
    if (![quote, title, source, date ?? '', language ?? ''].every(isText))
      return 'has a quote that is not text';
    if (!isText(link) || !/^https?:$/.test(URL.parse(link)?.protocol ?? ''))
      return 'has a link that is not http(s)';
  }
  return undefined;
}

function membersOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

function isText(value: unknown): value is string {
  return typeof value === 'string';
}

function invalid(cause: string): PlumblineError {
  return fail('input', `The file of verdicts cannot be shown: ${cause}.`, 'Export it again.');
}
