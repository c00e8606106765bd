// Other files inside a Word file, which it shows as part of its body.
import type { Failure } from '../../core-types';
import { problem } from '../content';
import { decodeText } from '../decode';
import { declaredCharset } from '../format';
import type { Block } from '../block';
import { find, unpackFiles, type Xml } from '../office';

const UNREAD_KINDS = { chart: 'a chart', relIds: 'a diagram', OLEObject: 'an embedded object' };

/** The blocks of each `altChunk` by its id, and a problem that names whatever was not read. */
export async function readEmbedded(
  name: string,
  bytes: Uint8Array,
  document: Xml,
  relations: Xml | undefined,
): Promise<{ chunks: Map<string, Block[]>; problems: Failure[] }> {
  const chunks = new Map<string, Block[]>();
  const unread = Object.entries(UNREAD_KINDS).flatMap(([tag, what]) =>
    find(document, tag).length ? what : [],
  );
  const targets = new Map(
    find(relations, 'Relationship').map(({ attributes }) => [attributes.Id, attributes.Target]),
  );
  const paths = new Map(
    find(document, 'altChunk').map(({ attributes: { id = '' } }) => {
      const target = targets.get(id) ?? '';
      return [
        id,
        target.startsWith('/') ? target.slice(1) : `word/${target}`.replace('word/../', ''),
      ];
    }),
  );
  const wanted = new Set([...paths.values()].filter((path) => /\.(?:x?html?|txt)$/i.test(path)));
  const files = wanted.size ? unpackFiles(name, bytes, (path) => wanted.has(path)) : {};
  for (const [id, path] of paths) {
    const file = files[path];
    if (file) chunks.set(id, await blocksOf(name, path, file));
    else unread.push(`the part ${path}`);
  }
  const nextStep = 'If its words matter, save the file as PDF and add that.';
  return {
    chunks,
    problems: unread.length
      ? [problem(`${name} was read without ${unread.join(' and ')}.`, nextStep)]
      : [],
  };
}

async function blocksOf(name: string, path: string, file: Uint8Array): Promise<Block[]> {
  const source = decodeText(name, file, declaredCharset(file));
  if (/\.txt$/i.test(path))
    return source.split('\n').map((text) => ({ kind: 'paragraph', text: text.trim() }));
  return (await import('../html/whole')).wholePage(name, source).blocks;
}
