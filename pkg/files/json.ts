import { fail } from '../failure';
import type { ReadResult } from './content';
import type { DateOrder } from './dates';
import { asRow, parseJsonLines, type Row } from './json-lines';
import { type Entry, readEntries } from './records';

const SHAPE = 'Each line needs {"id", "title", "text"}.';

/** JSONL, or the same rows saved as one JSON array. */
export function readJson(name: string, text: string, order?: DateOrder): ReadResult {
  return readEntries(name, wholeFile(name, text) ?? lineByLine(text), SHAPE, order);
}

function lineByLine(text: string): Entry[] {
  return parseJsonLines(text).map((row) => entryAt(`line ${row.line}`, row));
}

function entryAt(place: string, row: Row): Entry {
  return 'row' in row ? { place, fields: row.row } : { place, problem: row.problem };
}

function wholeFile(name: string, text: string): Entry[] | undefined {
  // A JSONL file has a whole value on its first line, and more lines after it.
  if (!/^\s*(?:\[|\{\s*\n)/.test(text) || /^\s*\[.*\]\s*\n\s*\S/.test(text)) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw fail('input', `${name} is not valid JSON (${(error as Error).message}).`, SHAPE);
  }
  return [value].flat().map((row: unknown, index) => entryAt(`item ${index + 1}`, asRow(row)));
}
