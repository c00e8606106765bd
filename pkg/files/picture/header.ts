// What a picture's file says of itself, before any of it is unpacked.

export interface Header {
  width: number;
  height: number;
  /** As EXIF counts. 1 is upright, and from 5 on it lies on its side. */
  orientation: number;
}

export const MAX_PIXELS = 40_000_000;

/** Of a PNG, JPEG or WebP file. Nothing if it is cut short. */
export function headerOf(bytes: Uint8Array): Header | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (bytes[0] === 0xff) return ofJpeg(view);
    const [width, height] =
      bytes[0] === 0x89 ? [view.getUint32(16), view.getUint32(20)] : sizeOfWebp(view);
    return { width, height, orientation: 1 };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function sizeOfWebp(view: DataView): [number, number] {
  const bits = (at: number, skip: number, count: number): number =>
    (view.getUint32(at, true) >>> skip) % 2 ** count;
  const variant = String.fromCharCode(view.getUint8(15));
  if (variant === 'X') return [bits(24, 0, 24) + 1, bits(27, 0, 24) + 1];
  if (variant === 'L') return [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1];
  return [bits(26, 0, 14), bits(26, 16, 14)];
}

const EXIF = 0x45786966;
const ORIENTATION = 0x0112;

function ofJpeg(view: DataView): Header {
  let orientation = 1;
  for (let at = 2; ;) {
    const marker = view.getUint8(at + 1);
    const isFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (view.getUint8(at) !== 0xff || marker === 0xff) at++;
    else if (isFrame)
      return { width: view.getUint16(at + 7), height: view.getUint16(at + 5), orientation };
    else {
      if (marker === 0xe1 && view.getUint32(at + 4) === EXIF)
        orientation = orientationIn(view, at + 10);
      at += 2 + view.getUint16(at + 2);
    }
  }
}

function orientationIn(view: DataView, start: number): number {
  const isLittle = view.getUint8(start) === 0x49;
  const table = start + view.getUint32(start + 4, isLittle);
  if (table + 2 > view.byteLength) return 1;
  const end = Math.min(table + 2 + 12 * view.getUint16(table, isLittle), view.byteLength);
  for (let at = table + 2; at + 12 <= end; at += 12)
    if (view.getUint16(at, isLittle) === ORIENTATION) return view.getUint16(at + 8, isLittle);
  return 1;
}
