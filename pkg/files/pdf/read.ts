import type { PDFDocumentProxy, PDFPageProxy } from 'pdfjs-dist';
import type { Failure } from '../../core-types';
import { fail, PlumblineError } from '../../failure';
import {
  type Content,
  damaged,
  encrypted,
  type FileContent,
  problem,
  stopIfCancelled,
  tooLarge,
} from '../content';
import { parseDate } from '../dates';
import { doiIn, squeeze } from '../plain-text';
import { toColumns } from './columns';
import { flow } from './flow';
import { type Page, withoutFurniture } from './furniture';
import { commonest, type Line, type Run, toLines } from './lines';
import { loadPdfJs } from './load';
import { type Paragraph, SENTENCE_END, toParagraphs } from './paragraphs';
import { refuseOversizedStreams } from './streams';

const MAX_PAGES = 10_000;
const OCR = 'Run it through text recognition (OCR), for example with ocrmypdf, and try again.';

type PdfJs = Awaited<ReturnType<typeof loadPdfJs>>;

export async function readPdf(
  name: string,
  bytes: Uint8Array,
  signal?: AbortSignal,
): Promise<FileContent> {
  refuseOversizedStreams(name, bytes);
  const pdfJs = await loadPdfJs();
  // pdf.js takes over the buffer that it is given, so it gets a copy.
  const task = pdfJs.getDocument({
    data: new Uint8Array(bytes),
    isEvalSupported: false,
    useWorkerFetch: false,
    useWasm: false,
    useSystemFonts: false,
    disableFontFace: true,
    verbosity: pdfJs.VerbosityLevel.ERRORS,
  });
  let pages: Page[], info: Partial<Content>;
  try {
    const pdf = await task.promise;
    if (pdf.numPages > MAX_PAGES)
      throw tooLarge(name, `it has ${pdf.numPages} pages, and the limit is ${MAX_PAGES}`);
    pages = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      // Parsing never leaves the microtask queue, so a request to cancel could not arrive.
      if (signal && number % 10 === 0) await new Promise((resolve) => setTimeout(resolve));
      stopIfCancelled(name, signal);
      pages.push(await readPage(await pdf.getPage(number), pdfJs));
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
  const paragraphs = layOut(pages);
  const { text, page_starts } = flow(paragraphs, pages.length);
  if (!/\p{L}/u.test(text))
    throw fail('input', `${name} has no text that can be read: it looks like a scan.`, OCR);
  return {
    content: { ...info, title: info.title || firstHeading(paragraphs), text, page_starts },
    problems: pagesWithoutText(name, pages),
  };
}

async function readPage(page: PDFPageProxy, { Util }: PdfJs): Promise<Page> {
  const viewport = page.getViewport({ scale: 1 });
  const byAngle = new Map<number, Run[]>();
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item) || !item.str.trim()) continue;
    const [a = 1, b = 0, c = 0, d = 1, x = 0, y = 0] = Util.transform(
      viewport.transform,
      item.transform,
    ) as number[];
    const angle = (Math.round((Math.atan2(b, a) / Math.PI) * 12) * Math.PI) / 12;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const left = x * cos + y * sin;
    const runs = byAngle.get(angle) ?? [];
    byAngle.set(angle, runs);
    runs.push({
      text: item.str.replace(/\u00ad$/, '-').replace(/[\p{Cc}\u{f0000}-\u{10ffff}]/gu, ' '),
      left,
      right: left + item.width,
      y: y * cos - x * sin,
      size: Math.round(Math.hypot(c, d) * 10) / 10 || 1,
      font: item.fontName,
    });
  }
  page.cleanup();
  const characters = (runs: Run[]): number => runs.reduce((sum, run) => sum + run.text.length, 0);
  const [runs = [], ...turned] = [...byAngle.values()].sort(
    (a, b) => characters(b) - characters(a),
  );
  return { runs, turned, height: viewport.height };
}

function layOut(pages: Page[]): Paragraph[] {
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
  return withoutFurniture(pages).flatMap(({ runs, turned }, page) => [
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
  const isFileName = /^untitled|^Microsoft \w+ - |\.(?:docx?|pdf|dvi|indd|qxd|tex)$/i.test(title);
  return {
    title: isFileName ? undefined : title,
    authors: field('dc:creator', 'Author')
      .split(/; ?| and /)
      .filter((author) => !/^(?:anonymous|unknown|user)?$/i.test(author)),
    date:
      parseDate(field('prism:coverdate')) ??
      parseDate(field('', 'CreationDate').replace(/^D:/, '')),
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

/** A cover or a blank page is ordinary. Where half the pages have no text, they were scanned. */
function pagesWithoutText(name: string, pages: Page[]): Failure[] {
  const empty = pages.filter((page) => !page.runs.length).length;
  if (empty < 2 || empty < pages.length / 2) return [];
  return [
    problem(
      `${empty} of the ${pages.length} pages of ${name} have no text and were left out: they look like scans.`,
      OCR,
    ),
  ];
}
