// An invented notice, drawn in DejaVu Serif. In `smudged.png` its figure is blurred and partly rubbed out.
import { readFileSync } from 'node:fs';
import { paintedPdf, pdfStream } from './files';

export const PIER = 'The new pier at Osk cost £48 million to build.';
export const NOTICE = [
  'Osk Harbour Board has published its accounts.',
  PIER,
  'The ferry to Dalby runs twice a day.',
].join(' ');

/** Where the engine parts its paragraphs is not for these tests to fix. */
export const flat = (text = ''): string => text.replace(/\s+/g, ' ');

export const picturePath = (name: string): string => `tests/fixtures/pictures/${name}`;
export const picture = (name: string): Buffer => readFileSync(picturePath(name));

/** Paints the notice at the top of a page. */
export const SCAN = 'q 612 0 0 163.2 0 628.8 cm /P Do Q';

/** `sheets` are further pictures, named /S0, /S1 and so on. `page` has entries for each page. */
export function scannedPdf(
  pages: string[],
  { sheets = [], page }: { sheets?: string[]; page?: string } = {},
): Uint8Array {
  const entries =
    '/Subtype /Image /Width 900 /Height 240 /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /DCTDecode';
  return paintedPdf(pages, {
    page,
    resources: `/XObject << /P 4 0 R ${sheets.map((_, at) => `/S${at} ${5 + at} 0 R`).join(' ')} >>`,
    objects: [pdfStream(picture('notice.jpg').toString('latin1'), entries), ...sheets],
  });
}
