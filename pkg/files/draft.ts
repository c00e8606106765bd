// From a draft's file to the text that is checked.
import type { ExportFile, Failure, WordFile } from '../core-types';
import { fail } from '../failure';
import { toBase64 } from './base64';
import { MEGABYTE, type ReadResult, refuseOversized } from './content';
import { binaryFormat, refuseImpostor, textFormat } from './format';
import { misreadings } from './picture/doubts';

const MAX_DRAFT_BYTES = 32 * MEGABYTE;

interface DraftFile {
  name: string;
  bytes: Uint8Array;
  contentType?: string;
}

export interface DraftText {
  text: string;
  /** The file itself, if it is one of Word's. */
  wordFile?: WordFile;
  /** What of it could not be read. */
  problems: Failure[];
}

/** A plain text keeps its line ends and byte order mark, so that offsets index the file. */
export async function readDraft(
  file: DraftFile,
  read: (file: DraftFile) => Promise<ReadResult>,
): Promise<DraftText> {
  const { name, bytes, contentType } = file;
  refuseOversized(name, bytes.length, MAX_DRAFT_BYTES);
  const binary = binaryFormat(name, bytes, contentType);
  if (!binary) {
    refuseImpostor(name, bytes, contentType);
    // The detector is large, and a draft that was typed needs none.
    const { decodeAsItStands, decodeText } = await import('./decode');
    const text = decodeText(name, bytes);
    if (text.trim() && textFormat(name, text, contentType) === 'text')
      return { text: decodeAsItStands(name, bytes), problems: [] };
  }
  // Taken first, since the bytes may move to a worker.
  const base64 = binary === 'zip' ? toBase64(bytes) : undefined;
  const { documents, problems } = await read(file);
  const [document, another] = documents;
  // A spreadsheet is an archive too.
  const isTable = binary === 'zip' && /\.(?:xls[xm]|ods)$/i.test(name);
  if (!document || another || isTable)
    throw fail(
      'input',
      `${name} is not one text, and so no draft.`,
      'Give the story as text, Markdown, HTML, PDF or Word, and this file as a source.',
    );
  const wordFile = base64 ? { name: name.replace(/^.*[\\/]/, ''), base64 } : undefined;
  return { text: document.text, wordFile, problems: [...problems, ...misreadings(name, document)] };
}

/** Refuses a file that was named as a draft's original, and is not. */
export function requireOriginal(name: string, read: DraftText, { word }: ExportFile): void {
  if (!read.wordFile || (word?.original && word.text !== read.text))
    throw fail(
      'input',
      `${name} is not the Word file that was checked.`,
      'Name that file, or check this one first.',
    );
}
