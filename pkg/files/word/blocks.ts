import { type Block, squeeze, superscript } from '../plain-text';
import { tableBlocks } from '../table';
import { child, find, valueOf, type Xml } from './package';

/** What the paragraphs refer to in other parts of the file. */
export interface Context {
  styles: Map<string, Xml>;
  /** By kind and id, such as "footnote 2". A note is taken out once it has been placed. */
  notes: Map<string, Xml>;
}

/** Tracked deletions, the second copy of a text box, and settings that share names with content. */
const UNREAD = new Set(['del', 'moveFrom', 'Fallback', 'pPr', 'rPr', 'rt']);
const CHARACTERS = new Map([
  ['tab', ' '],
  ['ptab', ' '],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
/** The signs of the Symbol font that change what a figure means. */
const SYMBOLS = new Map(
  Object.entries({
    '2D': '−',
    '3C': '<',
    '3E': '>',
    '6D': 'µ',
    A3: '≤',
    B0: '°',
    B1: '±',
    B3: '≥',
    B4: '×',
    BB: '≈',
  }),
);
const MAX_COLUMNS = 64;

const isOn = (setting: Xml | undefined): boolean =>
  setting !== undefined && !/^(?:0|false|off)$/.test(setting.attributes.val ?? '');

/** Each paragraph is followed by its text boxes and its notes. */
export function wordBlocks(parent: Xml | undefined, context: Context): Block[] {
  const asides: Xml[] = [];
  return (parent?.children ?? []).flatMap((element) => [
    ...readBlock(element, context, asides),
    ...asides.splice(0).flatMap((aside) => wordBlocks(aside, context)),
  ]);
}

function readBlock(element: Xml, context: Context, asides: Xml[]): Block[] {
  if (element.name === 'tbl') return readTable(element, context, asides);
  if (element.name !== 'p') return UNREAD.has(element.name) ? [] : wordBlocks(element, context);
  const kind = kindOf(element, context);
  const words = wordsOf(element, context, asides);
  return [
    {
      kind,
      text:
        kind === 'paragraph' ? words.split('\n').map(squeeze).join('\n').trim() : squeeze(words),
    },
  ];
}

function wordsOf(parent: Xml, context: Context, asides: Xml[]): string {
  let words = '';
  for (const element of parent.children) {
    const { name, attributes } = element;
    const format = child(element, 'rPr');
    if (
      UNREAD.has(name) ||
      ['vanish', 'strike', 'dstrike'].some((mark) => isOn(child(format, mark)))
    )
      continue;
    if (name === 't') words += element.text;
    else if (name === 'sym')
      words += SYMBOLS.get(attributes.char?.slice(-2).toUpperCase() ?? '') ?? ' ';
    else if (name === 'txbxContent') asides.push(element);
    else if (name === 'footnoteReference' || name === 'endnoteReference') {
      const key = `${name.replace('Reference', '')} ${attributes.id}`;
      const note = context.notes.get(key);
      if (note) asides.push(note);
      context.notes.delete(key);
    } else {
      const inner = CHARACTERS.get(name) ?? wordsOf(element, context, asides);
      if (name === 'p') words += ` ${inner} `;
      else if (name === 'den') words += `/${inner}`;
      else if (name === 'sup') words += `^${inner}`;
      else
        words += valueOf(format, 'vertAlign') === 'superscript' ? superscript(words, inner) : inner;
    }
  }
  return words;
}

function kindOf(paragraph: Xml, { styles }: Context): Block['kind'] {
  const chain = [paragraph];
  let style = styles.get(valueOf(paragraph, 'pPr', 'pStyle') ?? '');
  for (; style && !chain.includes(style); style = styles.get(valueOf(style, 'basedOn') ?? ''))
    chain.push(style);
  const inherited = (...path: string[]): string | undefined =>
    chain.map((source) => valueOf(source, ...path)).find((value) => value !== undefined);
  const styleName = inherited('name') ?? valueOf(paragraph, 'pPr', 'pStyle') ?? '';
  if (/^(?:heading ?\d|title)$/i.test(styleName) || Number(inherited('pPr', 'outlineLvl')) < 9)
    return 'heading';
  return Number(inherited('pPr', 'numPr', 'numId')) > 0 ? 'item' : 'paragraph';
}

function readTable(table: Xml, context: Context, asides: Xml[]): Block[] {
  const rows = find(table, 'tr').filter((row) => !child(row, 'trPr', 'del'));
  const cells = rows.map((row) => find(row, 'tc'));
  // A frame around text, or a table that only lays out others.
  if (cells.every((row) => row.length < 2) || find(table, 'tbl').length)
    return cells.flat().flatMap((cell) => wordBlocks(cell, context));
  const blanks = (count: string | number = 0): string[] =>
    Array.from({ length: Math.min(Number(count), MAX_COLUMNS) }, () => '');
  const grid: string[][] = [];
  rows.forEach((row, index) => {
    const texts = blanks(valueOf(row, 'trPr', 'gridBefore'));
    for (const cell of cells[index] ?? []) {
      const merge = child(cell, 'tcPr', 'vMerge');
      const text =
        merge && merge.attributes.val !== 'restart'
          ? (grid.at(-1)?.[texts.length] ?? '')
          : squeeze(wordsOf(cell, context, asides));
      texts.push(...blanks(valueOf(cell, 'tcPr', 'gridSpan') ?? 1).fill(text));
    }
    grid.push(texts);
  });
  const headerRows = rows.findIndex((row) => !isOn(child(row, 'trPr', 'tblHeader')));
  return tableBlocks(grid, headerRows > 0 ? headerRows : undefined);
}
