import type { Document } from '../core-types';
import { fail, PlumblineError } from '../failure';
import {
  damaged,
  type FileContent,
  type ReadResult,
  refuseOversized,
  stopIfCancelled,
  titleFromName,
  tooDeep,
} from './content';
import type { DateOrder } from './dates';
import { decodeText, withoutFence } from './decode';
import { archiveKind, binaryFormat, declaredCharset, refuseImpostor, textFormat } from './format';
import { readJson } from './json';
import type { Recognition } from './picture/recognise';
import { squeeze } from './plain-text';
import { readReferences } from './references';
import { risEntries } from './ris';
import { dating } from './stated-date';

export { type DateOrder, type ReadResult, refuseOversized };

export interface ReadOptions {
  /** The media type that a server or a file picker gave, with its charset if it has one. */
  contentType?: string;
  /** Where the file came from. */
  url?: string;
  /** How to read 01/02/2024 where the file's other dates do not settle it. */
  dateOrder?: DateOrder;
  signal?: AbortSignal;
  /** Without it, pictures and scanned pages are not read. */
  recognition?: Recognition;
}

/** The documents in a file. It rejects with the cause when none of the file can be read. */
export function readDocuments(
  name: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<ReadResult> {
  return readFile(name, bytes, { ...options, depth: 0 });
}

interface NestedOptions extends ReadOptions {
  /** How many e-mails the file is attached within. */
  depth: number;
}

const MAX_ATTACHMENT_DEPTH = 5;

async function readFile(
  name: string,
  bytes: Uint8Array,
  options: NestedOptions,
): Promise<ReadResult> {
  if (options.depth > MAX_ATTACHMENT_DEPTH) throw tooDeep(name, MAX_ATTACHMENT_DEPTH);
  stopIfCancelled(name, options.signal);
  refuseOversized(name, bytes.length);
  const read = await readByFormat(name, bytes, options).catch((error: unknown) => {
    if (error instanceof PlumblineError) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    // The parsers of YAML and BibTeX call themselves for each level, and set no limit.
    if (/call stack size|too much recursion/.test(cause)) throw tooDeep(name);
    throw fail(
      'input',
      `${name} could not be read (${cause}).`,
      'Save it again, or in another format.',
    );
  });
  stopIfCancelled(name, options.signal);
  const documents = 'content' in read ? asDocuments(name, read, options) : read.documents;
  if (!documents.length && !read.problems.length)
    throw fail(
      'input',
      `${name} has no text.`,
      'Check that it is the right file, and that it was saved whole.',
    );
  return { documents: documents.map(withoutBlanks), problems: read.problems };
}

async function readByFormat(
  name: string,
  bytes: Uint8Array,
  { contentType, url, dateOrder, signal, recognition, depth }: NestedOptions,
): Promise<ReadResult | FileContent> {
  const whole = (content: FileContent['content']): FileContent => ({ content, problems: [] });
  if (!bytes.length) throw fail('input', `${name} is empty.`, 'Download or save it again.');
  const binary = binaryFormat(name, bytes, contentType);
  if (binary === 'pdf')
    return (await import('./pdf/read')).readPdf(name, bytes, dateOrder, signal, recognition);
  if (binary === 'picture') {
    if (!recognition) throw fail('input', `${name} is a picture.`, 'Type its words.');
    return (await import('./picture/read')).readPicture(name, bytes, recognition, dateOrder);
  }
  if (binary === 'zip') return readArchive(name, bytes, contentType, dateOrder);
  refuseImpostor(name, bytes, contentType);
  const text = decodeText(name, bytes, declaredCharset(bytes, contentType));
  switch (textFormat(name, text, contentType)) {
    case 'html':
      return whole((await import('./html/read')).readHtml(name, text, url, dateOrder));
    case 'markdown':
      return (await import('./markdown')).readMarkdown(name, text, dateOrder);
    case 'csv':
      return (await import('./csv')).readCsv(name, withoutFence(text), dateOrder);
    case 'json':
      return readJson(name, withoutFence(text), dateOrder);
    case 'ris':
      return readReferences(name, risEntries(name, text));
    case 'bibtex':
      return readReferences(name, (await import('./bibtex')).bibtexEntries(name, text));
    case 'captions':
      return (await import('./captions')).readCaptions(name, text, dateOrder);
    case 'email':
      return (await import('./email/read')).readEmail(
        name,
        { bytes, text },
        (part, content, type) =>
          readFile(part, content, {
            contentType: type,
            dateOrder,
            signal,
            recognition,
            depth: depth + 1,
          }),
        dateOrder,
      );
    case 'text':
      return whole({
        title: /^# +(.+)/.exec(text.trimStart())?.[1],
        text,
        ...dating(text, dateOrder),
      });
  }
}

async function readArchive(
  name: string,
  bytes: Uint8Array,
  contentType?: string,
  order?: DateOrder,
): Promise<FileContent> {
  const format = await import('./office')
    .then(({ officeFormat }) => officeFormat(name, bytes))
    .catch((error: unknown) => {
      if (error instanceof PlumblineError) throw error;
      throw damaged(name, archiveKind(name, contentType), error);
    });
  return format === 'word'
    ? (await import('./word/read')).readWord(name, bytes, order)
    : (await import('./spreadsheet/read')).readSpreadsheet(name, bytes, format, order);
}

function asDocuments(name: string, { content }: FileContent, { url }: ReadOptions): Document[] {
  const title = content.title || titleFromName(name);
  return content.text.trim() ? [{ ...content, id: name, title, url: content.url ?? url }] : [];
}

function withoutBlanks({ id, title, text, ...details }: Document): Document {
  const given = Object.entries(details).filter(
    ([, value]) => value === true || (value && value.length),
  );
  return { id, title: squeeze(title), text, ...Object.fromEntries(given) };
}
