// The words on a PDF's scanned pages. One page at a time is in memory.
import { stopIfCancelled } from '../content';
import { drawingOf } from '../pdf/drawing';
import type { Page } from '../pdf/furniture';
import { loadPdfJs, openPdf } from '../pdf/load';
import { MAX_PIXELS } from './header';
import { rasterOf } from './raster';
import { type ReadLine, type Recognised, type Recognition, recognise } from './recognise';

/** Of all the pages' copies together, in base 64. Later pages have none. */
const MAX_COPIED_CHARS = 8_000_000;

/** `scans` and the result have pages by their index. One that is illegible is left out. */
export async function readScans(
  name: string,
  bytes: Uint8Array,
  scans: Map<number, Page>,
  recognition: Recognition,
  signal?: AbortSignal,
): Promise<Map<number, Recognised>> {
  const pdfJs = await loadPdfJs();
  const task = openPdf(pdfJs, bytes, MAX_PIXELS);
  const found = new Map<number, Recognised>();
  let copied = 0;
  try {
    const pdf = await task.promise;
    const layers = await pdf.getOptionalContentConfig();
    const isShown = (layer: unknown): boolean => !layer || Boolean(layers.isVisible(layer));
    for (const [done, [index, typed]] of [...scans].entries()) {
      recognition.onPage?.(done, scans.size);
      // So that a request to cancel can arrive, and word that the last page's buffers were freed.
      await new Promise((resolve) => setTimeout(resolve));
      stopIfCancelled(name, signal);
      const page = await pdf.getPage(index + 1);
      const raster = await rasterOf(page, (await drawingOf(page, pdfJs, isShown)).shapes);
      await pdf.cleanup();
      const read = raster && (await recognise(raster.file, raster.header, recognition));
      if (!read?.paragraphs.length) continue;
      copied += read.image?.length ?? 0;
      const image = copied > MAX_COPIED_CHARS ? undefined : read.image;
      found.set(index, { paragraphs: withoutTyped(read.paragraphs, typed), image });
    }
  } finally {
    await task.destroy();
  }
  return found;
}

/** A short page may have a text layer already. */
function withoutTyped(read: ReadLine[][], { runs }: Page): ReadLine[][] {
  const bare = (text: string): string => text.replace(/\s/g, '');
  const typed = bare(runs.map(({ text }) => text).join(''));
  return read
    .map((lines) => lines.filter(({ text }) => text.length < 10 || !typed.includes(bare(text))))
    .filter((lines) => lines.length);
}
