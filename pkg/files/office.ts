// A Word file or a spreadsheet is a ZIP archive of XML parts.
import { unzipSync } from 'fflate';
import { Parser } from 'htmlparser2';
import { MEGABYTE, tooDeep, tooLarge } from './content';
import { decodeText } from './decode';

/** Names lose their prefix, which makes Strict and Transitional OOXML the same. */
export interface Xml {
  name: string;
  attributes: Record<string, string>;
  children: Xml[];
  text: string;
}

const MAX_UNPACKED_BYTES = 200 * MEGABYTE;
const MAX_ELEMENTS = 5_000_000;
const MAX_DEPTH = 500;

/** Which kind of file an archive is. What is none of these is left for Word's reader to refuse. */
export function officeFormat(name: string, bytes: Uint8Array): 'word' | 'xlsx' | 'ods' {
  let isExcel = false;
  const { mimetype } = unpackFiles(name, bytes, (path) => {
    isExcel ||= path.toLowerCase() === 'xl/workbook.xml';
    return path === 'mimetype';
  });
  if (isExcel) return 'xlsx';
  return new TextDecoder().decode(mimetype).includes('opendocument.spreadsheet') ? 'ods' : 'word';
}

export function unpackFiles(
  name: string,
  bytes: Uint8Array,
  isWanted: (path: string) => boolean,
): Record<string, Uint8Array> {
  let size = 0;
  // fflate writes no more than the size that the archive declares, so a false one gains nothing.
  return unzipSync(bytes, {
    filter: (file) => {
      if (!isWanted(file.name.replaceAll('\\', '/'))) return false;
      size += Math.max(file.originalSize, file.size);
      if (size > MAX_UNPACKED_BYTES)
        throw tooLarge(name, `its text unpacks to more than ${MAX_UNPACKED_BYTES / MEGABYTE} MB`);
      return true;
    },
  });
}

/** Is given each element as it closes, and says whether it is done with and need not be kept. */
type Take = (element: Xml, parents: Xml[]) => boolean;

/**
 * Parses the parts of one file, within one limit. With `keepsOrder`, text is also given as children
 * without a name, in its place among the others.
 */
export function xmlReader(
  name: string,
  { keepsOrder = false } = {},
): (part: Uint8Array, take?: Take) => Xml {
  const local = (name: string): string => name.slice(name.indexOf(':') + 1);
  let kept = 0;
  return (part, take) => {
    const root: Xml = { name: '', attributes: {}, children: [], text: '' };
    const open = [root];
    const keptBefore: number[] = [];
    const add = (element: Xml): void => {
      if (++kept > MAX_ELEMENTS)
        throw tooLarge(name, `it has more than ${MAX_ELEMENTS} XML elements`);
      open.at(-1)?.children.push(element);
    };
    const parser = new Parser(
      {
        onopentag(tag, given) {
          if (open.length > MAX_DEPTH) throw tooDeep(name, MAX_DEPTH);
          const attributes = Object.fromEntries(
            Object.entries(given).map(([key, value]) => [local(key), value]),
          );
          const element = { name: local(tag), attributes, children: [], text: '' };
          keptBefore.push(kept);
          add(element);
          open.push(element);
        },
        ontext(text) {
          (open.at(-1) ?? root).text += text;
          if (keepsOrder && open.length > 1) add({ name: '', attributes: {}, children: [], text });
        },
        onclosetag() {
          const [element, before = kept] = [open.pop(), keptBefore.pop()];
          if (!element || !take?.(element, open)) return;
          open.at(-1)?.children.pop();
          kept = before;
        },
      },
      { xmlMode: true },
    );
    parser.write(decodeText(name, part, 'utf-8'));
    if (open.length > 1) throw new Error('its XML is cut short');
    return root.children[0] ?? root;
  };
}

export function child(parent: Xml | undefined, ...path: string[]): Xml | undefined {
  return path.reduce((at, name) => at?.children.find((element) => element.name === name), parent);
}

export const valueOf = (parent: Xml | undefined, ...path: string[]): string | undefined =>
  child(parent, ...path)?.attributes.val;

/** The outermost elements of a name, through wrappers such as content controls. */
export function find(parent: Xml | undefined, name: string): Xml[] {
  return (parent?.children ?? []).flatMap((element) =>
    element.name === name ? [element] : find(element, name),
  );
}
