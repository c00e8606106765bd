// .xlsx
import { child, find, unpackFiles, valueOf, type Xml, xmlReader } from '../office';
import { squeeze, superscript } from '../plain-text';
import { numberFormat, type NumberFormat } from './number-format';
import { cellCounter, MAX_COLUMNS, MAX_ROWS, Sheet, type Workbook } from './sheet';

const PARTS =
  /^(?:xl\/(?:workbook|styles|sharedStrings|worksheets\/[^/]+)\.xml|xl\/_rels\/workbook\.xml\.rels|docProps\/core\.xml)$/i;

interface Style {
  show: NumberFormat;
  isStruck: boolean;
}

/** What a sheet's cells refer to in other parts of the file. */
interface Context {
  strings: string[];
  styles: Style[];
  /** The program that wrote it left the formulas for Excel to work out. */
  awaitsResults: boolean;
}

const isTrue = (value?: string): boolean => value === '1' || value === 'true';
const isStruck = (font?: Xml): boolean =>
  Boolean(child(font, 'strike')) && isTrue(valueOf(font, 'strike') ?? '1');

export function readExcel(name: string, bytes: Uint8Array): Workbook {
  const unpacked = Object.entries(unpackFiles(name, bytes, (path) => PARTS.test(path)));
  const files = new Map(
    unpacked.map(([path, data]) => [path.toLowerCase().replaceAll('\\', '/'), data]),
  );
  const parse = xmlReader(name);
  const part = (path: string, take?: (element: Xml) => boolean): Xml | undefined => {
    const data = files.get(path);
    return data && parse(data, take);
  };
  const workbook = part('xl/workbook.xml');
  const countsFrom1904 = isTrue(child(workbook, 'workbookPr')?.attributes.date1904);
  const context: Context = {
    strings: [],
    styles: stylesOf(part('xl/styles.xml'), countsFrom1904),
    awaitsResults: isTrue(child(workbook, 'calcPr')?.attributes.fullCalcOnLoad),
  };
  part(
    'xl/sharedstrings.xml',
    (item) => item.name === 'si' && context.strings.push(words(item)) > 0,
  );
  const relations = find(part('xl/_rels/workbook.xml.rels'), 'Relationship');
  const targets = new Map(relations.map(({ attributes }) => [attributes.Id, attributes.Target]));
  const count = cellCounter(name);
  const sheets = find(workbook, 'sheet').flatMap(({ attributes: { name = '', state, id } }) => {
    const path = (targets.get(id) ?? '').toLowerCase().replace(/^(?:\/?xl\/)?/, 'xl/');
    if (/^xl\/(?:chart|dialog|macro)sheets\//.test(path)) return [];
    if (!files.has(path)) throw new Error(`its sheet "${name}" is missing`);
    const sheet = new Sheet(squeeze(name), count);
    sheet.isHidden = /hidden/i.test(state ?? '');
    fill(sheet, (take) => part(path, take), context);
    return sheet;
  });
  const core = part('docprops/core.xml');
  const property = (key: string): string | undefined => child(core, key)?.text;
  const saved = property('modified') ?? property('created');
  return { sheets, title: property('title'), author: property('creator'), saved };
}

function stylesOf(part: Xml | undefined, countsFrom1904: boolean): Style[] {
  const listed = (name: string): Xml[] => child(part, name)?.children ?? [];
  const patterns = new Map(
    listed('numFmts').map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]),
  );
  const fonts = listed('fonts');
  return listed('cellXfs').map(({ attributes: { numFmtId = '0', fontId } }) => ({
    show: numberFormat(numFmtId, patterns.get(numFmtId), countsFrom1904),
    isStruck: isStruck(fonts[Number(fontId)]),
  }));
}

function words(item?: Xml): string {
  let text = child(item, 't')?.text ?? '';
  for (const run of find(item, 'r')) {
    const [own, font] = [child(run, 't')?.text ?? '', child(run, 'rPr')];
    if (isStruck(font)) text += ' ';
    else text += valueOf(font, 'vertAlign') === 'superscript' ? superscript(text, own) : own;
  }
  return unescaped(text);
}

/** Excel writes control characters as `_x000D_`. */
const unescaped = (text: string): string => squeeze(text.replace(/_x00[01][\dA-F]_/gi, ' '));

/** From 0, for an address such as B7. */
function placeOf(address = ''): [row: number, column: number] | undefined {
  const [, letters, digits] = /^\$?([A-Z]{1,3})\$?(\d{1,7})$/.exec(address.toUpperCase()) ?? [];
  if (!letters) return undefined;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return [Number(digits) - 1, column - 1];
}

function fill(
  sheet: Sheet,
  parse: (take: (element: Xml) => boolean) => void,
  context: Context,
): void {
  let row = -1;
  const zeros: [row: number, column: number, text: string][] = [];
  let hasResults = !context.awaitsResults;
  const readRow = ({ attributes, children }: Xml): void => {
    row = attributes.r ? Number(attributes.r) - 1 : row + 1;
    if (isTrue(attributes.hidden) || Number(attributes.ht ?? 1) === 0) sheet.hideRow(row);
    let column = -1;
    for (const cell of children.filter(({ name }) => name === 'c')) {
      column = placeOf(cell.attributes.r)?.[1] ?? column + 1;
      const [text, stored] = [shown(cell, context), child(cell, 'v')?.text];
      const isFormula = Boolean(child(cell, 'f'));
      const isBlank = stored === '' && cell.attributes.t === 'str';
      if (isFormula && !stored && !text && !isBlank) sheet.setUncomputed(row, column);
      else if (isFormula && stored === '0') zeros.push([row, column, text]);
      else if (text) {
        hasResults ||= isFormula;
        sheet.set(row, column, text);
      }
    }
  };
  parse((element) => {
    const { name, attributes } = element;
    if (name === 'row') readRow(element);
    if (name === 'col' && (isTrue(attributes.hidden) || Number(attributes.width ?? 1) === 0)) {
      const last = Math.min(Number(attributes.max), MAX_COLUMNS);
      for (let column = Math.max(Number(attributes.min), 1); column <= last; column++)
        sheet.hiddenColumns.add(column - 1);
    }
    if (name === 'mergeCell') {
      const [from, to] = (attributes.ref ?? '').split(':').map(placeOf);
      if (from && to && to[0] < MAX_ROWS)
        sheet.merges.push({ top: from[0], left: from[1], bottom: to[0], right: to[1] });
    }
    return name === 'row' || name === 'mergeCell';
  });
  // Some programs store 0 for every formula.
  for (const [row, column, text] of zeros)
    if (!hasResults) sheet.setUncomputed(row, column);
    else if (text) sheet.set(row, column, text);
}

function shown(cell: Xml, { strings, styles }: Context): string {
  const { t: type = 'n', s: styleId = '0' } = cell.attributes;
  const [style, stored] = [styles[Number(styleId)], child(cell, 'v')?.text.trim() ?? ''];
  if (style?.isStruck) return '';
  if (type === 'inlineStr') return words(child(cell, 'is'));
  if (!stored) return '';
  if (type === 's') return strings[Number(stored)] ?? '';
  if (type === 'b') return isTrue(stored) ? 'TRUE' : 'FALSE';
  if (type === 'd') return stored.replace(/T00:00(?::00)?(?:\.0+)?Z?$/, '');
  if (type !== 'n' || !Number.isFinite(Number(stored))) return unescaped(stored);
  return squeeze((style?.show ?? numberFormat('0'))(Number(stored)));
}
