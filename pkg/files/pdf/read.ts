import type { PDFDocumentProxy } from 'pdfjs-dist';
import { fail, PlumblineError } from '../../failure';
import {
  type Content,
  damaged,
  encrypted,
  type FileContent,
  stopIfCancelled,
  tooLarge,
} from '../content';
import { type DateOrder, parseDate } from '../dates';
import { asParagraphs, pictureBlock } from '../picture/blocks';
import type { Recognised, Recognition } from '../picture/recognise';
import { doiIn, squeeze } from '../plain-text';
import { dating } from '../stated-date';
import { withoutUnticked } from '../tick-boxes';
import { toColumns } from './columns';
import { flow } from './flow';
import { type Page, withoutFurniture } from './furniture';
import { commonest, type Line, toLines } from './lines';
import { loadPdfJs, openPdf } from './load';
import { readPage } from './page';
import { type Paragraph, SENTENCE_END, toParagraphs } from './paragraphs';
import { lostWords, OCR, scansAmong, unreadPages } from './unread-pages';

const MAX_PAGES = 10_000;
const MAX_SCANS = 500;
/** Larger pictures are unpacked only on a scanned page. Smaller ones may be the letters of a font. */
const MAX_PICTURE_PIXELS = 200 * 200;

export async function readPdf(
  name: string,
  bytes: Uint8Array,
  order?: DateOrder,
  signal?: AbortSignal,
  recognition?: Recognition,
): Promise<FileContent> {
  const pdfJs = await loadPdfJs();
  const task = openPdf(pdfJs, bytes, MAX_PICTURE_PIXELS);
  let pages: Page[], info: Partial<Content>;
  try {
    const pdf = await task.promise;
    if (pdf.numPages > MAX_PAGES)
      throw tooLarge(name, `it has ${pdf.numPages} pages, and the limit is ${MAX_PAGES}`);
    const layers = await pdf.getOptionalContentConfig();
    const isShown = (layer: unknown): boolean => !layer || Boolean(layers.isVisible(layer));
    pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      // Parsing never leaves the microtask queue, so neither a request to cancel could arrive,
      // nor word that a buffer was freed.
      await new Promise((resolve) => setTimeout(resolve));
      stopIfCancelled(name, signal);
      pages.push(await readPage(await pdf.getPage(number), pdfJs, isShown));
    }
    info = await readInfo(pdf);
  } catch (error) {
    if (error instanceof PlumblineError) throw error;
    throw (error as Error).name === 'PasswordException'
      ? encrypted(name)
      : damaged(name, 'PDF', error);
  } finally {
    await task.destroy();
  }
  const bare = withoutFurniture(pages);
  const scans = scansAmong(pages, bare);
  const pictured = new Map([...scans].filter(([, page]) => page.pictured > 0));
  const tooMany =
    pictured.size > MAX_SCANS &&
    tooLarge(name, `it has ${pictured.size} scanned pages, and the limit is ${MAX_SCANS}`);
  const recognised =
    recognition && pictured.size && !tooMany
      ? await (
          await import('../picture/scans')
        ).readScans(name, bytes, pictured, recognition, signal)
      : new Map<number, Recognised>();
  const paragraphs = [
    ...[...recognised].flatMap(([page, read]) => asParagraphs(read, page)),
    ...asserted(layOut(pages, bare)),
  ].sort((a, b) => (a.lines[0]?.page ?? 0) - (b.lines[0]?.page ?? 0));
  const { text, page_starts, blocks } = flow(paragraphs, pages.length);
  if (!/\p{L}/u.test(text)) {
    if (tooMany) throw tooMany;
    const [lost] = lostWords(name, pages);
    if (lost) throw new PlumblineError(lost);
    throw fail('input', `${name} has no text that can be read: it looks like a scan.`, OCR);
  }
  return {
    content: {
      ...info,
      ...(info.date_from === 'stated'
        ? {}
        : dating(text.slice(0, page_starts[2]), order, info.date)),
      title: info.title || firstHeading(paragraphs),
      text,
      page_starts,
      blocks: [
        ...blocks,
        ...[...recognised].flatMap(([page, read]) =>
          pictureBlock(read, text, page_starts[page] ?? 0),
        ),
      ],
    },
    problems: [
      ...(tooMany ? [tooMany.failure] : []),
      ...unreadPages(
        name,
        pages,
        [...scans.keys()].filter((page) => !recognised.has(page)),
      ),
    ],
  };
}

function asserted(paragraphs: Paragraph[]): Paragraph[] {
  const texts = paragraphs.map(({ lines }) => lines.map(({ text }) => text).join(' '));
  return withoutUnticked(texts).flatMap((text, index) => {
    const paragraph = paragraphs[index] as Paragraph;
    if (text === texts[index]) return paragraph;
    return text ? { ...paragraph, lines: [{ text, page: paragraph.lines[0]?.page ?? 0 }] } : [];
  });
}

function layOut(pages: Page[], bare: Page[]): Paragraph[] {
  const all = pages.flatMap((page) => page.runs);
  const body = {
    size: commonest(all, (run) => run.size) ?? 0,
    font: commonest(all, (run) => run.font) ?? '',
  };
  let noteIsOpen = false;
  const readColumn = (column: Line[], page: number): Paragraph[] => {
    const paragraphs = toParagraphs(column, page, body, noteIsOpen);
    const note = paragraphs.findLast(({ role }) => role === 'note');
    noteIsOpen = note
      ? note.fillsColumn && !SENTENCE_END.test(note.lines.at(-1)?.text ?? '')
      : noteIsOpen;
    return paragraphs;
  };
  return bare.flatMap(({ runs, turned }, page) => [
    ...toColumns(runs).flatMap((column) => readColumn(column, page)),
    ...turned
      .flatMap((stamp) => toParagraphs(toLines(stamp), page, body))
      .map((stamp): Paragraph => ({ ...stamp, kind: 'paragraph', role: 'float' })),
  ]);
}

async function readInfo(pdf: PDFDocumentProxy): Promise<Partial<Content>> {
  const { info, metadata } = await pdf.getMetadata();
  const field = (xmp: string, key = ''): string => {
    const value: unknown = metadata?.get(xmp) || (info as Record<string, unknown>)[key];
    return squeeze(
      [value]
        .flat()
        .filter((part) => typeof part === 'string')
        .join('; '),
    );
  };
  const title = field('dc:title', 'Title');
  const coverDate = parseDate(field('prism:coverdate'));
  const isFileName = /^untitled|^Microsoft \w+ - |\.(?:docx?|pdf|dvi|indd|qxd|tex)$/i.test(title);
  return {
    title: isFileName ? undefined : title,
    authors: field('dc:creator', 'Author')
      .split(/; ?| and /)
      .filter((author) => !/^(?:anonymous|unknown|user)?$/i.test(author)),
    date: coverDate ?? parseDate(field('', 'CreationDate').replace(/^D:/, '')),
    date_from: coverDate ? 'stated' : undefined,
    source: field('prism:publicationname') || field('dc:publisher'),
    licence: field('dc:rights'),
    doi: doiIn(field('prism:doi', 'doi')),
  };
}

/** The largest heading of the first page. */
function firstHeading(paragraphs: Paragraph[]): string | undefined {
  const [largest] = paragraphs
    .filter(({ kind, lines }) => kind === 'heading' && lines[0]?.page === 0)
    .sort((a, b) => b.size - a.size);
  return largest?.lines.map((line) => line.text).join(' ');
}
