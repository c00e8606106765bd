import PostalMime, { type Address, type Attachment, type Email } from 'postal-mime';
import { fail, PlumblineError } from '../../failure';
import { damaged, problem, type ReadResult, titleFromName } from '../content';
import { type DateOrder, parseDate } from '../dates';
import type { Block } from '../block';
import { joinBlocks, squeeze } from '../plain-text';
import { stated } from '../stated-date';
import { plainBlocks, withQuotedDates } from './quoted';

const MAX_ATTACHMENTS = 200;
const SEALED = /^content-type:\s*(?:multipart\/encrypted|application\/(?:x-)?pkcs7-mime)/i;

export type ReadAttachment = (name: string, bytes: Uint8Array, type: string) => Promise<ReadResult>;

/** The message, and then the documents of each attachment. */
export async function readEmail(
  name: string,
  { bytes, text }: { bytes: Uint8Array; text: string },
  readAttachment: ReadAttachment,
  order?: DateOrder,
): Promise<ReadResult> {
  // Each part names its charset, unless the whole was typed or saved again in an editor.
  const isAsSent = /^[\w-]{2}/.test(String.fromCharCode(...bytes.subarray(0, 2)));
  const source = isAsSent && /charset ?=/i.test(text) ? bytes : text.trimStart();
  const email = await PostalMime.parse(source, { forceRfc822Attachments: true }).catch(
    (error: unknown) => Promise.reject(damaged(name, 'e-mail', error)),
  );
  if (!email.from && !email.subject && !email.date)
    throw damaged(name, 'e-mail', 'it has no sender, subject or date');
  if (email.headerLines.some(({ line }) => SEALED.test(line)))
    throw fail(
      'input',
      `${name} is encrypted or sealed.`,
      'Open it in your mail program, and save it as text or PDF.',
    );
  // The parser gives the time in UTC, which may be another day than the sender's.
  const sent = email.headers.find(({ key }) => key === 'date')?.value ?? '';
  const body = withQuotedDates(await bodyOf(name, email), order);
  const message = {
    id: name,
    title: email.subject || titleFromName(name),
    ...joinBlocks([headerBlock(email, sent), ...body]),
    authors: mailboxes(email.from).map(({ name, address }) => name || address),
    ...stated(parseDate(sent, order)),
  };
  const result: ReadResult = { documents: [message], problems: [] };
  const attachments = email.attachments.filter((part) => !isDecoration(part));
  const taken = new Set<string>();
  for (const [index, part] of attachments.slice(0, MAX_ATTACHMENTS).entries()) {
    const own = squeeze(part.filename ?? '').replace(/^.*[\\/]/, '') || `attachment ${index + 1}`;
    const label = taken.has(own) ? `${index + 1} ${own}` : own;
    taken.add(label);
    const [path, content] = [`${name}:${label}`, new Uint8Array(part.content as ArrayBuffer)];
    const read = await readAttachment(path, content, part.mimeType).catch(unread);
    // Rows of two attachments may have the same id.
    for (const { id, ...rest } of read.documents)
      result.documents.push({ id: id.startsWith(path) ? id : `${path}:${id}`, ...rest });
    result.problems = result.problems.concat(read.problems);
  }
  if (attachments.length > MAX_ATTACHMENTS)
    result.problems.push(
      problem(
        `${name} has ${attachments.length} attachments, and only the first ${MAX_ATTACHMENTS} were read.`,
        'Save the others, and add them as files.',
      ),
    );
  return result;
}

function unread(error: unknown): ReadResult {
  if (!(error instanceof PlumblineError) || error.failure.kind === 'cancelled') throw error;
  return { documents: [], problems: [error.failure] };
}

/** A signature, or a picture in the body, such as a logo. */
const isDecoration = ({ mimeType, related }: Attachment): boolean =>
  /-signature$/.test(mimeType) || (Boolean(related) && mimeType.startsWith('image/'));

/** The formatted body is the one that people see. */
async function bodyOf(name: string, { html, text = '' }: Email): Promise<Block[]> {
  const blocks = html ? (await import('../html/whole')).wholePage(name, html).blocks : [];
  return blocks.length ? blocks : plainBlocks(text);
}

const mailboxes = (given?: Address | Address[]): { name: string; address: string }[] =>
  [given ?? []].flat().flatMap((one) => one.group ?? one);

function headerBlock({ from, to, cc, subject = '' }: Email, sent: string): Block {
  const people = (given?: Address | Address[]): string =>
    mailboxes(given)
      .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address))
      .join(', ');
  const fields = {
    From: people(from),
    To: people(to),
    Cc: people(cc),
    Date: sent,
    Subject: subject,
  };
  const lines = Object.entries(fields).filter(([, value]) => value);
  return { kind: 'paragraph', text: lines.map((line) => squeeze(line.join(': '))).join('\n') };
}
