import { fail, PlumblineError } from '../../failure';
import { type Content, damaged } from '../content';
import { parseDate } from '../dates';
import { type Block, joinBlocks, squeeze } from '../plain-text';
import { type Context, wordBlocks } from './blocks';
import { child, find, unpack, type Xml } from './package';

export function readWord(name: string, bytes: Uint8Array): Content {
  let parts: Map<string, Xml>;
  try {
    parts = unpack(name, bytes);
  } catch (error) {
    throw error instanceof PlumblineError ? error : damaged(name, 'Word', error);
  }
  const named = (pattern: RegExp): Xml[] =>
    [...parts.keys()]
      .filter((key) => pattern.test(key))
      .sort()
      .flatMap((key) => parts.get(key) ?? []);
  const [document] = named(/^document/);
  if (!document)
    throw fail(
      'input',
      `${name} is a ZIP archive, but not a Word document.`,
      'Unpack an archive first. Save a spreadsheet as CSV, and anything else as PDF or .docx.',
    );
  const notes = named(/notes$/).flatMap((part) => part.children);
  const context: Context = {
    styles: new Map(
      find(parts.get('styles'), 'style').map((style) => [style.attributes.styleId ?? '-', style]),
    ),
    notes: new Map(notes.map((note) => [`${note.name} ${note.attributes.id}`, note])),
  };
  // Each wording once, and none that is only a page number.
  const margin = (pattern: RegExp): Block[] => {
    const texts = named(pattern).flatMap((part) =>
      wordBlocks(part, context).map(({ text }) => text),
    );
    return [...new Set(texts)]
      .filter((text) => /\p{L}/u.test(text.replace(/page|of/gi, '')))
      .map((text) => ({ kind: 'paragraph', text }));
  };
  const body = wordBlocks(child(document, 'body'), context).filter(({ text }) => text);
  const property = (key: string): string => squeeze(child(parts.get('core'), key)?.text ?? '');
  return {
    title: property('title') || body.slice(0, 3).find(({ kind }) => kind === 'heading')?.text,
    text: joinBlocks([...margin(/^header/), ...body, ...margin(/^footer/)]),
    authors: property('creator').split(/; ?/).filter(Boolean),
    // The date of creation is often that of a template, years before the words were written.
    date: parseDate(property('modified')) ?? parseDate(property('created')),
  };
}
