// A picture or a scanned PDF of one sentence, so that each shows whether it was read and kept.
import type { Page } from 'playwright-core';
import { pdfStream } from '../support/files';
import { scannedPdf } from '../support/pictures';

export interface PickedFile {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

const IMAGE =
  '/Subtype /Image /Width 900 /Height 240 /BitsPerComponent 8 /ColorSpace /DeviceRGB /Filter /DCTDecode';

export async function drawScan(
  page: Page,
  sentence: string,
  kind: 'picture' | 'pdf',
  number: number,
): Promise<PickedFile> {
  const address = await page.evaluate((sentence) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 900, height: 240 });
    const pen = canvas.getContext('2d')!;
    pen.fillStyle = 'white';
    pen.fillRect(0, 0, canvas.width, canvas.height);
    Object.assign(pen, { fillStyle: 'black', font: '30px serif' }).fillText(sentence, 40, 120);
    return canvas.toDataURL('image/jpeg');
  }, sentence);
  const jpeg = Buffer.from(address.split(',')[1]!, 'base64');
  if (kind === 'picture')
    return { name: `scan-${number}.jpg`, mimeType: 'image/jpeg', buffer: jpeg };
  const sheets = [pdfStream(jpeg.toString('latin1'), IMAGE)];
  const buffer = Buffer.from(scannedPdf(['q 612 0 0 163.2 0 628.8 cm /S0 Do Q'], { sheets }));
  return { name: `scan-${number}.pdf`, mimeType: 'application/pdf', buffer };
}
