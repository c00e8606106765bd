// The parts of a Word file that hold its comments, and those that announce them.
import { strToU8 } from 'fflate';
import { DomUtils, parseDocument } from 'htmlparser2';
import type { DraftComment } from '../../core-types';
import { decodeText } from '../decode';
import { appended, DECLARATION, escaped, textElement } from './xml';

/** By their paths in the archive. */
export type Parts = Record<string, Uint8Array>;

export const PACKAGE = 'http://schemas.openxmlformats.org/package/2006';
export const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const STRICT_RELATIONS = 'http://purl.oclc.org/ooxml/officeDocument/relationships';
export const PART_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml';

export function textOf(parts: Parts, path: string): string {
  return decodeText(path, parts[path] ?? new Uint8Array(), 'utf-8');
}

/** As the archive spells it, if it has that part. */
function pathOf(parts: Parts, wanted: string): string {
  const plain = (path: string): string => path.toLowerCase().replaceAll('\\', '/');
  return Object.keys(parts).find((path) => plain(path) === plain(wanted)) ?? wanted;
}

export function bodyPath(parts: Parts): string {
  const paths = Object.keys(parts).filter((path) => /^word[\\/]document\d*\.xml$/i.test(path));
  return paths.sort()[0] ?? 'word/document.xml';
}

const relationsPath = (parts: Parts): string =>
  pathOf(parts, bodyPath(parts).replace(/[\\/](.+)/, '/_rels/$1.rels'));

function elementsOf(parts: Parts, path: string): Record<string, string>[] {
  const { children } = parseDocument(textOf(parts, path), { xmlMode: true });
  return DomUtils.findAll(() => true, children).map(({ attribs }) => attribs);
}

/** The part that the body names for its comments. */
function commentsPath(parts: Parts): string | undefined {
  const relations = elementsOf(parts, relationsPath(parts));
  const target = relations.find(({ Type }) => Type?.endsWith('/comments'))?.Target;
  return target && pathOf(parts, new URL(target, 'file:///word/').pathname.slice(1));
}

/** Comments share their numbers with bookmarks and revisions. */
export function firstFreeId(parts: Parts): number {
  const xml = textOf(parts, bodyPath(parts)) + textOf(parts, commentsPath(parts) ?? '');
  const ids = Array.from(xml.matchAll(/:id=["'](\d{1,9})["']/g), ([, id]) => Number(id));
  return ids.reduce((highest, id) => Math.max(highest, id), -1) + 1;
}

/** The file's own comments stay. */
export function addComments(
  parts: Parts,
  namespace: string,
  comments: DraftComment[],
  firstId: number,
): void {
  const append = (path: string, empty: string, children: (prefix: string) => string): void => {
    parts[path] = strToU8(appended(textOf(parts, path) || DECLARATION + empty, children));
  };
  const known = commentsPath(parts);
  const path = known ?? pathOf(parts, 'word/comments.xml');
  const declared = `xmlns:w="${escaped(namespace)}"`;
  append(path, `<w:comments ${declared}/>`, (prefix) =>
    comments
      .map((comment, index) => written(comment, firstId + index, prefix === 'w:' ? '' : declared))
      .join(''),
  );
  if (!known) {
    const type = `${namespace.includes('purl.oclc.org') ? STRICT_RELATIONS : RELATIONS}/comments`;
    append(
      relationsPath(parts),
      `<Relationships xmlns="${PACKAGE}/relationships"/>`,
      (prefix) =>
        `<${prefix}Relationship Id="rIdPlumblineComments" Type="${type}" Target="comments.xml"/>`,
    );
  }
  const types = pathOf(parts, '[Content_Types].xml');
  const name = `/${path.replaceAll('\\', '/')}`;
  if (
    !elementsOf(parts, types).some(({ PartName }) => PartName?.toLowerCase() === name.toLowerCase())
  )
    append(
      types,
      `<Types xmlns="${PACKAGE}/content-types"/>`,
      (prefix) =>
        `<${prefix}Override PartName="${escaped(name)}" ContentType="${PART_TYPE}.comments+xml"/>`,
    );
}

function written({ at, paragraphs }: DraftComment, id: number, declared: string): string {
  const time = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/.exec(at)?.[0];
  const attributes = [declared, `w:id="${id}" w:author="Plumbline" w:initials="PL"`];
  if (time) attributes.push(`w:date="${time}Z"`);
  const body = paragraphs.map((words) => `<w:p><w:r>${textElement(words)}</w:r></w:p>`).join('');
  return `<w:comment ${attributes.join(' ').trim()}>${body || '<w:p/>'}</w:comment>`;
}
