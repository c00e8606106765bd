import { fail } from '../failure';
import type { Content, ReadResult } from './content';
import { decodeText } from './decode';
import { parseJsonLines } from './json-lines';

export type { ReadResult };

export interface ReadOptions {
  contentType?: string;
  url?: string;
  signal?: AbortSignal;
}

export async function readDocuments(
  name: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<ReadResult> {
  const one = (content: Content, problems: ReadResult['problems'] = []): ReadResult => ({
    documents: [
      {
        url: options.url,
        ...content,
        id: name,
        title: content.title || name.replace(/^.*[\\/]|\.\w+$/g, ''),
      },
    ],
    problems,
  });
  if (String.fromCharCode(...bytes.subarray(0, 5)) === '%PDF-') {
    const { content, problems } = await (
      await import('./pdf/read')
    ).readPdf(name, bytes, options.signal);
    return one(content, problems);
  }
  const text = decodeText(name, bytes);
  if (/\.jsonl$/i.test(name)) return readRows(name, text);
  if (
    /html/.test(options.contentType ?? '') ||
    /\.html?$/i.test(name) ||
    /^\s*<(?:!doctype )?html/i.test(text)
  )
    return one((await import('./html/read')).readHtml(text, options.url));
  return one({ title: /^# +(.+)/.exec(text.trimStart())?.[1], text });
}

function readRows(name: string, text: string): ReadResult {
  const result: ReadResult = { documents: [], problems: [] };
  const refuse = (line: number, problem: string): number =>
    result.problems.push(
      fail(
        'input',
        `${name}, line ${line}, ${problem}.`,
        'Each line needs {"id", "title", "text"}.',
      ).failure,
    );
  const optional = (value: unknown): string | undefined =>
    typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
  for (const entry of parseJsonLines(text)) {
    if ('problem' in entry) refuse(entry.line, entry.problem);
    else if (typeof entry.row.text !== 'string') refuse(entry.line, 'has no "text"');
    else {
      const { id, title, url, date, source } = entry.row;
      result.documents.push({
        id: optional(id) ?? `${name}:${entry.line}`,
        title: optional(title) ?? '',
        text: entry.row.text,
        url: optional(url),
        date: optional(date),
        source: optional(source),
      });
    }
  }
  return result;
}
