import type { Document, Failure } from '../core-types';
import { fail } from '../failure';
import { decodeText } from './decode';
import { parseJsonLines } from './json-lines';

export interface ReadResult {
  documents: Document[];
  /** Rows that were left out, each with its cause. */
  problems: Failure[];
}

/** The documents in a text, Markdown or JSONL file. */
export function readDocuments(name: string, bytes: Uint8Array): ReadResult {
  const text = decodeText(name, bytes);
  if (/\.jsonl$/i.test(name)) return readRows(name, text);
  const title = /^# +(.+)/.exec(text.trimStart())?.[1] ?? name.replace(/^.*[\\/]|\.\w+$/g, '');
  return { documents: [{ id: name, title, text }], problems: [] };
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
