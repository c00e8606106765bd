import { fail } from '../failure';
import type { ReadResult } from './content';
import type { DateOrder } from './dates';
import { parseJsonLines } from './json-lines';
import { type Entry, readEntries } from './records';

const SHAPE = 'Each line needs {"id", "title", "text"}.';

/** JSONL, or the same rows saved as one JSON array. */
export function readJson(name: string, text: string, order?: DateOrder): ReadResult {
  return readEntries(name, wholeFile(name, text) ?? lineByLine(text), SHAPE, order);
}

function lineByLine(text: string): Entry[] {
  return parseJsonLines(text).map((entry) => ({
    place: `line ${entry.line}`,
    ...('row' in entry ? { fields: entry.row } : { problem: entry.problem }),
  }));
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
  return [value].flat().map((row: unknown, index) => ({
    place: `item ${index + 1}`,
    ...(typeof row === 'object' && row !== null
      ? { fields: row as Record<string, unknown> }
      : { problem: 'is not a JSON object' }),
  }));
}
