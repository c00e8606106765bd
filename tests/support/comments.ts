import { strFromU8, unzipSync } from 'fflate';
import { DomUtils, Parser, parseDocument } from 'htmlparser2';

export const partsOf = (bytes: Uint8Array): Record<string, string> =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, it]) => [path, strFromU8(it)]));

/** Each comment of a Word file, with the words that it is on. */
export function commentsIn(bytes: Uint8Array, part = 'word/comments.xml') {
  const parts = partsOf(bytes);
  const [words, open] = [new Map<string, string>(), new Set<string>()];
  const parser = new Parser(
    {
      onopentag(name, { 'w:id': id }) {
        if (name === 'w:commentRangeStart') open.add(id);
        if (name === 'w:commentRangeEnd') open.delete(id);
      },
      ontext: (text) => open.forEach((id) => words.set(id, (words.get(id) ?? '') + text)),
    },
    { xmlMode: true },
  );
  parser.end(parts['word/document.xml']);
  const root = parseDocument(parts[part] ?? '', { xmlMode: true });
  return DomUtils.getElementsByTagName('w:comment', root).map(({ attribs, children }) => ({
    id: attribs['w:id'],
    author: attribs['w:author'],
    on: words.get(attribs['w:id']) ?? '',
    says: children.map((paragraph) => DomUtils.textContent(paragraph)).join('\n'),
  }));
}
