import type { Block } from '../block';
import { marksNote, squeeze, subscript, superscript } from '../plain-text';
import { shownIn } from '../symbol-fonts';
import { gridRows, tableBlocks } from '../table';
import { controlText } from './controls';
import { construct } from './equations';
import {
  hasFloat,
  isOn,
  lookOf,
  nearest,
  type Setting,
  shaded,
  shadesParts,
  styleChain,
  type Styles,
} from './format';
import { child, find, valueOf, type Xml } from '../office';
import type { Labeller } from './numbering';

/** What the paragraphs refer to in other parts of the file. */
export interface Context extends Setting {
  styles: Styles;
  /** The id of the style of a paragraph that names none. */
  usualStyle?: string;
  labelOf: Labeller;
  /** The files that are shown in the body, by id. */
  chunks: Map<string, Block[]>;
  hasNotes: boolean;
  paper: Setting['backdrop'];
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
const MAX_COLUMNS = 64;
/** How many paragraphs from its anchor a floating shape is taken to reach. */
const FLOAT_REACH = 12;

/** What is read after the paragraph that refers to it. */
interface Aside {
  content: Xml;
  context: Context;
}

/** Each paragraph is followed by its text boxes and its notes. */
export function wordBlocks(parent: Xml | undefined, context: Context): Block[] {
  const asides: Aside[] = [];
  let floatEnds = -1;
  return (parent?.children ?? []).flatMap((element, index) => {
    if (hasFloat(element)) floatEnds = index + FLOAT_REACH;
    return [
      ...readBlock(
        element,
        index <= floatEnds ? { ...context, backdrop: undefined } : context,
        asides,
      ),
      ...asides.splice(0).flatMap((aside) => wordBlocks(aside.content, aside.context)),
    ];
  });
}

/** Whether any raised number in a body can only be a note's mark. */
export function hasNoteMarks(body: Xml | undefined): boolean {
  return find(body, 'p').some((paragraph) => {
    let before = '';
    return find(paragraph, 'r').some((run) => {
      const text = child(run, 't')?.text ?? '';
      const isMark = valueOf(run, 'rPr', 'vertAlign') === 'superscript' && marksNote(before, text);
      before = text || before;
      return isMark || child(run, 'footnoteReference') || child(run, 'endnoteReference');
    });
  });
}

function readBlock(element: Xml, context: Context, asides: Aside[]): Block[] {
  if (element.name === 'tbl') return readTable(element, context, asides);
  if (element.name === 'altChunk') return context.chunks.get(element.attributes.id ?? '') ?? [];
  if (element.name !== 'p') return UNREAD.has(element.name) ? [] : wordBlocks(element, context);
  const kind = kindOf(element, context);
  const words = paragraphWords(element, context, asides);
  return [
    {
      kind,
      text:
        kind === 'paragraph' ? words.split('\n').map(squeeze).join('\n').trim() : squeeze(words),
    },
  ];
}

const stylesOf = (paragraph: Xml, { styles, usualStyle }: Context): Xml[] =>
  styleChain(styles, valueOf(paragraph, 'pPr', 'pStyle') ?? usualStyle);

function paragraphWords(paragraph: Xml, context: Context, asides: Aside[]): string {
  const styles = stylesOf(paragraph, context);
  const setting = (...path: string[]): Xml | undefined =>
    nearest([paragraph, ...styles], 'pPr', ...path);
  const inner = {
    ...context,
    inherited: [...styles, ...context.inherited],
    backdrop: shaded(setting('shd'), context.backdrop),
  };
  const listed = (name: string): string => setting('numPr', name)?.attributes.val ?? '0';
  const isDeleted = child(paragraph, 'pPr', 'rPr', 'del');
  const label = isDeleted ? '' : context.labelOf(listed('numId'), Number(listed('ilvl')));
  const words = wordsOf(paragraph, inner, asides);
  return words && label ? `${label} ${words}` : words;
}

function wordsOf(parent: Xml, context: Context, asides: Aside[], font = ''): string {
  let words = '';
  const read = (part: Xml): string => wordsOf(part, context, asides, font);
  for (const [index, element] of parent.children.entries()) {
    const { name, attributes } = element;
    if (UNREAD.has(name)) continue;
    if (name === 't') words += shownIn(font, element.text);
    else if (name === 'sym') words += symbolOf(element);
    else if (name === 'p') words += ` ${paragraphWords(element, context, asides)} `;
    else if (name === 'txbxContent')
      asides.push({
        content: element,
        context: { ...context, inherited: context.inherited.slice(-1), backdrop: undefined },
      });
    else if (name === 'footnoteReference' || name === 'endnoteReference') {
      const key = `${name.replace('Reference', '')} ${attributes.id}`;
      const content = context.notes.get(key);
      if (content)
        asides.push({
          content,
          context: { ...context, inherited: context.inherited.slice(-1), backdrop: context.paper },
        });
      context.notes.delete(key);
    } else if (name === 'r') {
      const look = lookOf(element, context.styles, context);
      // A picture's anchor is a run too, and its text box has a look of its own.
      if (
        !look.isSeen &&
        (!find(element, 'txbxContent').length || isOn(child(element, 'rPr', 'vanish')))
      )
        continue;
      const inner = wordsOf(element, context, asides, look.font);
      const after = (): string =>
        parent.children
          .slice(index + 1, index + 3)
          .map((run) => child(run, 't')?.text)
          .join('');
      if (look.isRaised)
        words += superscript(words, inner, { after: after(), hasNotes: context.hasNotes });
      else words += look.isLowered ? subscript(words, inner) : inner;
    } else
      words +=
        CHARACTERS.get(name) ??
        controlText(element) ??
        construct(element, words, read) ??
        read(element);
  }
  return words;
}

function symbolOf({ attributes: { font = 'Symbol', char = '' } }: Xml): string {
  const shown = shownIn(font, String.fromCharCode(parseInt(char, 16) || 0x20));
  return shown.replace(/[\p{Co}\p{Cc}\p{Cs}]/u, ' ');
}

function kindOf(paragraph: Xml, context: Context): Block['kind'] {
  const chain = [paragraph, ...stylesOf(paragraph, context)];
  const inherited = (...path: string[]): string | undefined =>
    nearest(chain, ...path)?.attributes.val;
  const styleName =
    valueOf(context.styles.get(inherited('pPr', 'pStyle') ?? ''), 'name') ??
    inherited('pPr', 'pStyle') ??
    '';
  if (/^(?:heading ?\d|title)$/i.test(styleName) || Number(inherited('pPr', 'outlineLvl')) < 9)
    return 'heading';
  return Number(inherited('pPr', 'numPr', 'numId')) > 0 ? 'item' : 'paragraph';
}

function readTable(table: Xml, context: Context, asides: Aside[]): Block[] {
  const rows = find(table, 'tr').filter((row) => !child(row, 'trPr', 'del'));
  const cells = rows.map((row) => find(row, 'tc'));
  const styles = styleChain(context.styles, valueOf(table, 'tblPr', 'tblStyle'));
  const behind = shadesParts(styles)
    ? undefined
    : shaded(child(table, 'tblPr', 'shd'), context.backdrop);
  const inCell = (cell: Xml): Context => ({
    ...context,
    backdrop: shaded(child(cell, 'tcPr', 'shd'), behind),
  });
  // A frame around text, or a table that only lays out others.
  if (cells.every((row) => row.length < 2) || find(table, 'tbl').length)
    return cells.flat().flatMap((cell) => wordBlocks(cell, inCell(cell)));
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
          : squeeze(wordsOf(cell, inCell(cell), asides));
      texts.push(...blanks(valueOf(cell, 'tcPr', 'gridSpan') ?? 1).fill(text));
    }
    grid.push(texts);
  });
  const headerRows = rows.findIndex((row) => !isOn(child(row, 'trPr', 'tblHeader')));
  return tableBlocks(gridRows(grid), { headerRows: headerRows > 0 ? headerRows : undefined });
}
