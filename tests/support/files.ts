// Small PDF and Word files, written from their parts so that a test shows what is in them.
import { strToU8, zipSync } from 'fflate';
import type { Document, SourceRow } from '../../pkg/core-types';
import { type ReadOptions, readDocuments } from '../../pkg/files/read';

/** Words in Courier, where `y` counts down from the top of a Letter page. */
export type Printed = [x: number, y: number, text: string, size?: number];

export const column = (x: number, y: number, lines: string[], size = 10): Printed[] =>
  lines.map((text, index) => [x, y + index * size * 1.2, text, size]);

export const printed = ([x, y, text, size = 10]: Printed): string =>
  `BT /F ${size} Tf ${x} ${792 - y} Td (${text}) Tj ET`;

export function pdfOf(pages: Printed[][], trailer = ''): Uint8Array {
  // Row by row across the columns, so that the order of the stream is no help.
  const streams = pages.map((page) =>
    page
      .toSorted((a, b) => a[1] - b[1])
      .map(printed)
      .join('\n'),
  );
  return paintedPdf(streams, { trailer });
}

/** Entries for the dictionaries of those names. `objects` are numbered from 4. */
export type PdfParts = Partial<
  Record<'trailer' | 'catalog' | 'page' | 'resources' | 'content', string>
> & { objects?: string[] };

export const pdfStream = (content: string, entries = ''): string =>
  `<< /Length ${content.length} ${entries} >>\nstream\n${content}\nendstream`;

/** A page for each stream of instructions, whose bytes are given as Latin-1. */
export function paintedPdf(streams: string[], parts: PdfParts = {}): Uint8Array {
  const {
    trailer = '',
    catalog = '',
    page = '',
    resources = '',
    content,
    objects: own = [],
  } = parts;
  const first = 4 + own.length;
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R ${catalog} >>`,
    `<< /Type /Pages /Count ${streams.length} /Kids [${streams.map((_, index) => `${first + index * 2} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>',
    ...own,
    ...streams.flatMap((stream, index) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> ${resources} >> /Contents ${first + 1 + index * 2} 0 R ${page} >>`,
      pdfStream(stream, content),
    ]),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + table + end, 'latin1');
}

export function wordOf(body: string, parts: Record<string, string> = {}): Uint8Array {
  return zipOf({
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...parts,
  });
}

export function zipOf(parts: Record<string, string>): Uint8Array {
  return zipSync(
    Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])),
  );
}

export function read(name: string, content: string | Uint8Array, options?: ReadOptions) {
  return readDocuments(name, typeof content === 'string' ? Buffer.from(content) : content, options);
}

export async function readOne(...file: Parameters<typeof read>) {
  const { documents, problems } = await read(...file);
  if (documents.length !== 1 || problems.length)
    throw new Error(JSON.stringify({ documents, problems }));
  return documents[0];
}

/** Each table as its caption, sheet and columns, and its rows with what their spans hold. */
export function tablesOf({ text, blocks = [] }: Pick<Document, 'text' | 'blocks'>) {
  const written = ({ number, section, cells }: SourceRow): string =>
    [number, section && `[${section}]`]
      .concat(cells.map(({ column, start, end }) => `${column}=${text.slice(start, end)}`))
      .filter(Boolean)
      .join(' ');
  return blocks
    .filter((block) => block.kind === 'table')
    .map(({ caption, sheet, columns, rows }) => ({
      caption,
      sheet,
      columns,
      rows: rows.map(written),
    }));
}
