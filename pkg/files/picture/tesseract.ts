// Tesseract, on the calling thread. The wrapper of tesseract.js is not used: it starts workers of
// its own, and names a CDN, which the stores refuse.
import { gunzipSync } from 'fflate';
import type { Header } from './header';

/** Gives one of the files that ship beside the worker. */
export type LoadPart = (part: 'engine' | 'english') => Promise<Uint8Array<ArrayBuffer>>;

/** In pixels. */
interface Bounds {
  x0: number;
  y0: number;
  x1: number;
  y1: number;
}

export interface SeenLine {
  bbox: Bounds;
  /** `confidence` runs from 0 to 100. */
  words: { text: string; confidence: number; bbox: Bounds }[];
}

interface Seen {
  /** In reading order. */
  paragraphs: SeenLine[][];
  /** The picture as it was read, upright and without metadata, as a PNG file. */
  copy: Uint8Array;
}

/** Reads a PNG, JPEG, WebP or PGM file. Nothing if it is damaged. */
export type Tesseract = (file: Uint8Array, header: Header) => Seen | undefined;

interface Module {
  FS: {
    writeFile(path: string, bytes: Uint8Array): void;
    readFile(path: string): Uint8Array;
    unlink(path: string): void;
  };
  TessBaseAPI: new () => {
    Init(folder: null, language: string, mode: number): number;
    SetVariable(name: string, value: string): void;
    SetImageFile(orientation: number, angle: number): number;
    Recognize(monitor: null): number;
    GetJSONText(): string;
    WriteImage(kind: number, path: string): void;
    Clear(): void;
  };
}

const NEURAL_ONLY = 1;
const FIND_COLUMNS = '3';
/** It writes there, whatever path it is given. */
const COPY = '/image.png';
const [GREY, BLACK_AND_WHITE] = [1, 2];
/** A screenshot's small type needs its greys, and a scan's would take megabytes. */
const MOST_GREY_PIXELS = 2_000_000;

let started: Tesseract | undefined;

/** Its memory never shrinks, so one serves every page and every file of this worker. */
export async function startTesseract(load: LoadPart): Promise<Tesseract> {
  return (started ??= await start(load));
}

async function start(load: LoadPart): Promise<Tesseract> {
  const [engine, english] = await Promise.all([load('engine'), load('english')]);
  const compiled = await WebAssembly.compile(engine);
  // @ts-expect-error -- It has no types.
  const { default: create } = (await import('tesseract.js-core/tesseract-core-simd-lstm.js')) as {
    default: (settings: object) => Promise<Module>;
  };
  const { FS, TessBaseAPI } = await create({
    instantiateWasm: (imports: WebAssembly.Imports, done: (made: WebAssembly.Instance) => void) =>
      done(new WebAssembly.Instance(compiled, imports)),
    // Its remarks would land in the command line's output.
    print: () => undefined,
    printErr: () => undefined,
  });
  FS.writeFile('eng.traineddata', gunzipSync(english));
  const api = new TessBaseAPI();
  if (api.Init(null, 'eng', NEURAL_ONLY)) throw new Error('text recognition did not start');
  FS.unlink('eng.traineddata');
  api.SetVariable('tessedit_pageseg_mode', FIND_COLUMNS);
  return (file, { width, height, orientation }) => {
    FS.writeFile('/input', file);
    try {
      if (api.SetImageFile(orientation, 0) === 1 || api.Recognize(null)) return undefined;
      const { blocks } = JSON.parse(api.GetJSONText()) as {
        blocks: { paragraphs: { lines: SeenLine[] }[] }[];
      };
      api.WriteImage(width * height > MOST_GREY_PIXELS ? BLACK_AND_WHITE : GREY, COPY);
      const paragraphs = blocks.flatMap((block) => block.paragraphs.map(({ lines }) => lines));
      return { paragraphs, copy: FS.readFile(COPY) };
    } catch (error) {
      // After a trap its memory cannot be trusted.
      started = undefined;
      throw error;
    } finally {
      if (started) api.Clear();
    }
  };
}
