import type { Document, Failure } from '../../core-types';
import { problem } from '../content';

const MOST_NAMED = 10;

export function doubtfulWords({ text, blocks = [] }: Document): string[] {
  const spans = blocks.flatMap((block) => (block.kind === 'picture' && block.doubtful) || []);
  return spans.map(({ start, end }) => text.slice(start, end));
}

/** What looks like a slip in a text that is checked may be one in the reading of its picture. */
export function misreadings(name: string, document: Document): Failure[] {
  const words = doubtfulWords(document);
  if (!words.length) return [];
  const named = words.slice(0, MOST_NAMED).map((word) => `“${word}”`);
  const rest = words.length > MOST_NAMED ? ` and ${words.length - MOST_NAMED} more` : '';
  const message = `Some words of ${name} were read with doubt: ${named.join(', ')}${rest}.`;
  return [problem(message, 'Check the picture before you rely on a finding about them.')];
}
