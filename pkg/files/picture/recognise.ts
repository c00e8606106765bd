// From what Tesseract saw to paragraphs, and to the words among them that are in doubt.
import type { PictureLine, TextSpan } from '../../core-types';
import { toBase64 } from '../base64';
import { MEGABYTE } from '../content';
import type { Header } from './header';
import { type LoadPart, type SeenLine, startTesseract } from './tesseract';

export interface Recognition {
  load: LoadPart;
  /** Called before each picture or scanned page is read. */
  onPage?: (done: number, total: number) => void;
}

export interface ReadLine {
  text: string;
  frame: PictureLine['frame'];
  /** Within `text`. */
  doubtful: TextSpan[];
}

export interface Recognised {
  /** None where most is in doubt, as in a photograph. */
  paragraphs: ReadLine[][];
  /** For `SourcePicture.image`. */
  image?: string;
}

const MAX_COPY_BYTES = MEGABYTE;
/** Tesseract's confidence, under which a word is in doubt. A figure or a name has no dictionary to mend it. */
const SURE = { figureOrName: 90, other: 70 };

/** The share of its words that must be legible. More is asked of a guess at which way is up. */
const LEGIBLE = { asItStands: 1 / 3, turned: 2 / 3 };
/** As EXIF counts: upright, on either side, and upside down. */
const TURNS = [1, 6, 8, 3];

/** Nothing if the file is damaged. */
export async function recognise(
  file: Uint8Array,
  header: Header,
  { load }: Recognition,
): Promise<Recognised | undefined> {
  const tesseract = await startTesseract(load);
  for (const orientation of new Set([header.orientation, ...TURNS])) {
    const turned = { ...header, orientation };
    const seen = tesseract(file, turned);
    if (!seen) return undefined;
    const paragraphs = seen.paragraphs.map((lines) =>
      lines
        .map((line) => ({ ...line, words: line.words.filter(({ text }) => text.trim()) }))
        .filter(({ words }) => words.length),
    );
    const words = paragraphs.flat().flatMap((line) => line.words);
    if (!words.length) break;
    const legible = words.filter(
      ({ text, confidence }) => confidence >= SURE.other && /[\p{L}\p{N}]{2}/u.test(text),
    );
    const needed = orientation === header.orientation ? LEGIBLE.asItStands : LEGIBLE.turned;
    if (legible.length >= words.length * needed) return recognised(paragraphs, seen.copy, turned);
  }
  return { paragraphs: [] };
}

function recognised(paragraphs: SeenLine[][], copy: Uint8Array, header: Header): Recognised {
  const { width, height, orientation } = header;
  const [across, down] = orientation > 4 ? [height, width] : [width, height];
  return {
    paragraphs: paragraphs
      .flatMap(parted)
      .map((lines) => lines.map((line) => readLine(line, across, down))),
    image: copy.length > MAX_COPY_BYTES ? undefined : toBase64(copy),
  };
}

function readLine({ words, bbox }: SeenLine, width: number, height: number): ReadLine {
  const doubtful: TextSpan[] = [];
  let start = 0;
  for (const { text, confidence } of words) {
    const needed = /[\p{N}\p{Lu}\p{Sc}%]/u.test(text) ? SURE.figureOrName : SURE.other;
    if (confidence < needed) doubtful.push({ start, end: start + text.length });
    start += text.length + 1;
  }
  const share = (at: number, whole: number): number =>
    Math.min(Math.max(Math.round((1000 * at) / whole), 0), 1000);
  const { x0, y0, x1, y1 } = bbox;
  return {
    text: words.map(({ text }) => text).join(' '),
    frame: [share(x0, width), share(y0, height), share(x1, width), share(y1, height)],
    doubtful,
  };
}

/** Tesseract runs a table's rows and a list's items together, and their figures with them. */
function parted(lines: SeenLine[]): SeenLine[][] {
  const left = Math.min(...lines.map(({ bbox }) => bbox.x0));
  const right = Math.max(...lines.map(({ bbox }) => bbox.x1));
  const isRow = ({ words, bbox }: SeenLine): boolean =>
    words.some(
      (word, index) => (words[index + 1]?.bbox.x0 ?? 0) - word.bbox.x1 > 2 * (bbox.y1 - bbox.y0),
    );
  const parts: SeenLine[][] = [];
  lines.forEach((line, index) => {
    const last = lines[index - 1];
    const endsEarly = last && last.bbox.x1 - left < 0.6 * (right - left);
    if (!last || endsEarly || isRow(last) || isRow(line)) parts.push([line]);
    else parts.at(-1)?.push(line);
  });
  return parts;
}
