import { fail, PlumblineError } from '../../failure';
import { damaged, type FileContent } from '../content';
import { type DateOrder, parseDate } from '../dates';
import { child, find, type Xml } from '../office';
import type { Block } from '../block';
import { joinBlocks, squeeze } from '../plain-text';
import { dating } from '../stated-date';
import { type Context, hasNoteMarks, wordBlocks } from './blocks';
import { readEmbedded } from './embedded';
import { paperOf } from './format';
import { labeller } from './numbering';
import { unpack } from './parts';

/** Word fills these fields in afresh, so they tell when the file was opened or saved. */
const CLOCK_FIELD = /^\s*(?:DATE|TIME|SAVEDATE|PRINTDATE|CREATEDATE)\b/;

export async function readWord(
  name: string,
  bytes: Uint8Array,
  order?: DateOrder,
): Promise<FileContent> {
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
      `${name} is a ZIP archive, but not a Word document or a spreadsheet.`,
      'Unpack an archive first. Save a spreadsheet as .xlsx, and anything else as PDF or .docx.',
    );
  const notes = named(/notes$/).flatMap((part) => part.children);
  const styles = find(parts.get('styles'), 'style');
  const defaults = child(parts.get('styles'), 'docDefaults', 'rPrDefault');
  const paper = paperOf(document, named(/^header/));
  const { chunks, problems } = await readEmbedded(name, bytes, document, parts.get('rels'));
  const context: Context = {
    styles: new Map(styles.map((style) => [style.attributes.styleId ?? '-', style])),
    usualStyle: styles.find(
      ({ attributes }) =>
        attributes.type === 'paragraph' && /1|true/.test(attributes.default ?? ''),
    )?.attributes.styleId,
    inherited: [defaults ?? { name: '', attributes: {}, children: [], text: '' }],
    paper,
    backdrop: paper,
    labelOf: labeller(parts.get('numbering')),
    chunks,
    hasNotes: hasNoteMarks(document),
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
  const { text, blocks } = joinBlocks([...margin(/^header/), ...body, ...margin(/^footer/)]);
  const written = named(/^(?:document|header|footer)/)
    .flatMap(clockReadings)
    .reduce((rest, reading) => rest.replaceAll(reading, ''), text.slice(0, 10_000));
  // The date of creation is often that of a template, years before the words were written.
  const saved = parseDate(property('modified')) ?? parseDate(property('created'));
  const content = {
    title: property('title') || body.slice(0, 3).find(({ kind }) => kind === 'heading')?.text,
    text,
    blocks,
    authors: property('creator').split(/; ?/).filter(Boolean),
    ...dating(written, order, saved),
  };
  return { content, problems };
}

/** The figures in the paragraphs that hold such a field. */
function clockReadings(part: Xml): string[] {
  const isClock = ({ attributes, text }: Xml): boolean =>
    CLOCK_FIELD.test(attributes.instr ?? text);
  return find(part, 'p')
    .filter((paragraph) =>
      [...find(paragraph, 'instrText'), ...find(paragraph, 'fldSimple')].some(isClock),
    )
    .flatMap((paragraph) => find(paragraph, 't').map(({ text }) => text.trim()))
    .filter((text) => /\d\d/.test(text));
}
