import { fstatSync, type Stats } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { fail, PlumblineError } from '../failure';
import { refuseOversized } from '../files/content';
import { decodeText, withoutFence } from '../files/decode';
import { misreadings } from '../files/picture/doubts';
import { spawnThread } from '../runtime/node';
import { Readers } from '../runtime/readers';
import { reportFailure, reportNotice, showScanProgress } from './terminal';

const CAUSES: Record<string, string> = {
  ENOENT: 'does not exist',
  EISDIR: 'is a folder',
  EACCES: 'may not be read by you',
};

const inputs: Stats[] = [];

/** Whether this command has read the file, under whatever name. */
export function wasRead(file: Stats): boolean {
  return inputs.some(({ dev, ino }) => dev === file.dev && ino === file.ino);
}

/** The bytes of a file, or of standard input for "-". */
export async function readInput(path: string): Promise<Uint8Array> {
  try {
    const stats = path === '-' ? fstatSync(0) : await stat(path);
    inputs.push(stats);
    if (path !== '-') refuseOversized(path, stats.size);
    return await (path === '-' ? readStandardInput() : readFile(path));
  } catch (error) {
    throw error instanceof PlumblineError ? error : unreadable(path, error);
  }
}

async function readStandardInput(): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    refuseOversized('Standard input', (size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A file that Plumbline wrote, which a shell or an editor may have saved in another encoding. */
export async function readPlainText(path: string): Promise<string> {
  return withoutFence(decodeText(path, await readInput(path)));
}

/** One JSON value on many lines is refused once, and not line by line. */
export async function readJsonLines(path: string): Promise<string> {
  const text = await readPlainText(path);
  if (!/^\s*(?:\[\s*\{|\{\s*\n)/.test(text) || !isJson(text)) return text;
  throw fail(
    'input',
    `${path} is one JSON value, and not JSONL.`,
    'Write one object on each line. For a list, "jq -c .[]" does that.',
  );
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

export function unreadable(path: string, error: unknown): PlumblineError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  const cause = CAUSES[code] ?? `cannot be read (${message})`;
  return fail('input', `${path} ${cause}.`, 'Check the path.');
}

interface Published {
  date?: string;
  url?: string;
}

/** The text of a file that is one document. Its own date and URL stand in for those not given. */
export async function readText(
  path: string,
  given: Published,
): Promise<Published & { text: string; title: string }> {
  const name = path === '-' ? 'Standard input' : path;
  // A date that was given makes doubt about the file's own beside the point.
  const options = { url: given.url, dateOrder: given.date ? ('dmy' as const) : undefined };
  const readers = new Readers(spawnThread);
  const { documents, problems } = await readers
    .read({ name, bytes: await readInput(path), ...options }, undefined, showScanProgress)
    .finally(() => readers.close());
  // An e-mail's attachments follow the message, which alone has the file's name as its id.
  const [document, another] = documents;
  if (!document || (another && document.id !== name))
    throw fail(
      'input',
      `${name} holds rows of data, not one text.`,
      'Use "plumbline batch" for rows of claims, or "plumbline library add" for documents.',
    );
  problems.forEach(reportFailure);
  for (const failure of misreadings(name, document)) reportNotice({ type: 'notice', failure });
  // The day on which a draft was last saved says nothing of when "last year" was.
  const date = given.date ?? (document.date_from === 'saved' ? undefined : document.date);
  const ownUrl = /^https?:\/\//.test(document.url ?? '') ? document.url : undefined;
  return { text: document.text, title: document.title, date, url: given.url ?? ownUrl };
}
