// .ods. It stores each value as it is shown, too.
import { encrypted } from '../content';
import { child, find, unpackFiles, type Xml, xmlReader } from '../office';
import { squeeze, superscript } from '../plain-text';
import { cellCounter, MAX_COLUMNS, MAX_ROWS, Sheet, type Workbook } from './sheet';

const PARTS = /^(?:content|meta|META-INF\/manifest)\.xml$/;
const SPACES = new Set(['s', 'tab', 'line-break']);

/** The properties of each style, by its name. */
type Styles = Map<string | undefined, Record<string, string>>;

const times = (given?: string): number => Math.max(Math.floor(Number(given)) || 1, 1);
const isHidden = ({ attributes }: Xml): boolean =>
  (attributes.visibility ?? 'visible') !== 'visible';

export function readOpenDocument(name: string, bytes: Uint8Array): Workbook {
  const files = unpackFiles(name, bytes, (path) => PARTS.test(path));
  const parse = xmlReader(name, { keepsOrder: true });
  const part = (path: string, take?: Parameters<typeof parse>[1]): Xml | undefined =>
    files[path] && parse(files[path], take);
  if (find(part('META-INF/manifest.xml'), 'encryption-data').length) throw encrypted(name);
  const styles: Styles = new Map();
  const count = cellCounter(name);
  const fillers = new Map<Xml, Filler>();
  const content = part('content.xml', (element, parents) => {
    if (element.name === 'style') {
      const properties = element.children.flatMap(({ attributes }) => Object.entries(attributes));
      styles.set(element.attributes.name, Object.fromEntries(properties));
    }
    if (element.name !== 'table-row' && element.name !== 'table-column') return false;
    // A chart or a link to another file keeps a table too.
    const [table, inner] = parents.filter(({ name }) => name === 'table');
    if (!table || inner || parents[parents.indexOf(table) - 1]?.name !== 'spreadsheet') return true;
    const filler = fillers.get(table) ?? new Filler(table, styles, count);
    fillers.set(table, filler);
    if (element.name === 'table-row') filler.addRow(element);
    else filler.addColumn(element);
    return true;
  });
  if (!content) throw new Error('its content is missing');
  const meta = child(part('meta.xml'), 'meta');
  const property = (key: string): string | undefined => child(meta, key)?.text;
  return {
    sheets: [...fillers.values()].map(({ sheet }) => sheet),
    title: property('title'),
    author: property('initial-creator') ?? property('creator'),
    saved: property('date') ?? property('creation-date'),
  };
}

class Filler {
  readonly sheet: Sheet;
  #row = 0;
  /** The style of the cells that name none. */
  readonly #columnStyles: (string | undefined)[] = [];

  constructor(
    { attributes }: Xml,
    private readonly styles: Styles,
    count: (cells: number) => void,
  ) {
    this.sheet = new Sheet(squeeze(attributes.name ?? ''), count);
    this.sheet.isHidden = styles.get(attributes['style-name'])?.display === 'false';
  }

  addColumn(column: Xml): void {
    const styles = this.#columnStyles;
    const end = styles.length + times(column.attributes['number-columns-repeated']);
    while (styles.length < Math.min(end, MAX_COLUMNS)) {
      if (isHidden(column)) this.sheet.hiddenColumns.add(styles.length);
      styles.push(column.attributes['default-cell-style-name']);
    }
  }

  addRow(element: Xml): void {
    const first = this.#row;
    this.#row += times(element.attributes['number-rows-repeated']);
    const end = Math.min(this.#row, MAX_ROWS);
    if (isHidden(element)) for (let row = first; row < end; row++) this.sheet.hideRow(row);
    let next = 0;
    for (const cell of element.children.filter(({ name }) => name.endsWith('table-cell'))) {
      const left = next;
      next += times(cell.attributes['number-columns-repeated']);
      const text = cell.name === 'table-cell' ? this.#shown(cell, left) : '';
      if (text === '') continue;
      for (let row = first; row < end; row++)
        for (let column = left; column < next; column++) this.#put(cell, row, column, text);
    }
  }

  #put({ attributes }: Xml, top: number, left: number, text: string | undefined): void {
    if (text === undefined) return this.sheet.setUncomputed(top, left);
    this.sheet.set(top, left, text);
    const bottom = top + times(attributes['number-rows-spanned']) - 1;
    const right = left + times(attributes['number-columns-spanned']) - 1;
    if (bottom > top || right > left) this.sheet.merges.push({ top, left, bottom, right });
  }

  /** Nothing for a formula whose result was not saved. */
  #shown(cell: Xml, column: number): string | undefined {
    const { attributes } = cell;
    if (this.#isStruck(attributes['style-name'] ?? this.#columnStyles[column])) return '';
    const paragraphs = cell.children.filter(({ name }) => name === 'p');
    if (paragraphs.length) return squeeze(paragraphs.map((line) => this.#words(line)).join(' '));
    const stored = ['value', 'date-value', 'string-value', 'boolean-value']
      .map((key) => attributes[key])
      .find((value) => value !== undefined);
    return stored === undefined && attributes.formula ? undefined : squeeze(stored ?? '');
  }

  #isStruck(style?: string): boolean {
    return (this.styles.get(style)?.['text-line-through-style'] ?? 'none') !== 'none';
  }

  #words(parent: Xml): string {
    let text = '';
    for (const part of parent.children) {
      const style = part.attributes['style-name'];
      const isRaised = /^(?:super|[1-9])/.test(this.styles.get(style)?.['text-position'] ?? '');
      if (SPACES.has(part.name) || this.#isStruck(style)) text += ' ';
      else if (isRaised) text += superscript(text, this.#words(part));
      else text += part.name ? this.#words(part) : part.text;
    }
    return text;
  }
}
