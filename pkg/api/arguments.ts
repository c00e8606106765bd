// Callers in plain JavaScript have no compiler to tell them.
import type { Document } from '../core-types';
import { fail, type PlumblineError } from '../failure';
import type { SourceText } from './types';

export function wrongArgument(name: string, expected: string): PlumblineError {
  return fail('input', `"${name}" must be ${expected}.`, 'See docs/reference/api.md.');
}

export function textOf(name: string, value: string): string {
  if (typeof value !== 'string') throw wrongArgument(name, 'a string');
  return value;
}

export function listOf<Item>(name: string, value: Item[]): Item[] {
  if (!Array.isArray(value)) throw wrongArgument(name, 'an array');
  return value;
}

export function sourceTextOf(
  name: string,
  item: string | SourceText,
): SourceText & Pick<Document, 'date_from'> {
  const given: SourceText = typeof item === 'string' ? { text: item } : item;
  if (typeof given?.text !== 'string') throw wrongArgument(name, 'a string, or have a "text"');
  // What a reader has found says itself how its date was learnt.
  return given.date ? { date_from: 'given', ...given } : given;
}

/** A text with no id is known by its position. */
export function evidenceOf(items: (string | SourceText)[]): Document[] {
  return listOf('evidence', items).map((item, index) => {
    const given = sourceTextOf(`evidence[${index}]`, item);
    return { ...given, id: given.id ?? String(index), title: given.title ?? '' };
  });
}
