// Whether a long scan needs more memory than a short one.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import type { Figures } from '../../scripts/lib/measuring';
import { pdfStream } from '../support/files';
import { SCAN, scannedPdf } from '../support/pictures';
import type { Outcome } from './limit-loads';
import { inProcess } from './limits';

/** A Letter page at 300 dots to the inch. */
const [WIDTH, HEIGHT] = [2550, 3300];

export async function* benchScans(): AsyncGenerator<[string, Figures]> {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-scans-'));
  const [path, sheet] = [join(folder, 'scan.pdf'), grainySheet()];
  try {
    for (const count of [10, 100]) {
      // Each page has a sheet of its own under the notice's three lines.
      const pages = Array.from(
        { length: count },
        (_, page) => `q 612 0 0 792 0 0 cm /S${page} Do Q ${SCAN}`,
      );
      const file = scannedPdf(pages, { sheets: pages.map(() => sheet) });
      writeFileSync(path, file);
      const { ending, seconds, peakMegabytes } = inProcess<Outcome>('scan-process', path);
      yield [
        `A scan of ${count} pages`,
        {
          size: `${(file.length / 1e6).toFixed(0)} MB`,
          outcome: ending,
          'time for a page': `${(seconds / count).toFixed(1)} s`,
          'peak memory': `${peakMegabytes.toFixed(0)} MB`,
        },
      ];
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The grain makes it as large in the file as a scanner's page is. */
function grainySheet(): string {
  const pixels = new Uint8Array(WIDTH * HEIGHT).map(() => (Math.random() < 0.02 ? 250 : 255));
  return pdfStream(
    deflateSync(pixels).toString('latin1'),
    `/Subtype /Image /Width ${WIDTH} /Height ${HEIGHT} /BitsPerComponent 8 /ColorSpace /DeviceGray /Filter /FlateDecode`,
  );
}
