import type * as Library from 'pdfjs-dist';

export type PdfJs = typeof Library;

let loading: Promise<PdfJs> | undefined;

/** pdf.js, set to parse on the calling thread, where it needs neither a DOM nor a worker's URL. */
export function loadPdfJs(): Promise<PdfJs> {
  return (loading ??= load());
}

/** Pictures of over `maxImageSize` pixels are never unpacked. */
export function openPdf(
  pdfJs: PdfJs,
  bytes: Uint8Array,
  maxImageSize: number,
): Library.PDFDocumentLoadingTask {
  return pdfJs.getDocument({
    // pdf.js takes over the buffer that it is given, so it gets a copy.
    data: new Uint8Array(bytes),
    isEvalSupported: false,
    useWorkerFetch: false,
    useWasm: false,
    useSystemFonts: false,
    disableFontFace: true,
    // So that a picture comes as plain bytes in a browser too.
    isOffscreenCanvasSupported: false,
    isImageDecoderSupported: false,
    maxImageSize,
    verbosity: pdfJs.VerbosityLevel.ERRORS,
  });
}

async function load(): Promise<PdfJs> {
  const scope = globalThis as Record<string, unknown>;
  // Without a `window`, the parser takes over the message port of the worker that imports it.
  // `DOMMatrix` is for drawing, but is constructed on import.
  const standIns = Object.entries({ window: globalThis, DOMMatrix: class {} }).filter(
    ([name]) => !(name in scope),
  );
  const { warn } = console;
  console.warn = (...words: unknown[]): void => {
    if (!/^Warning: Cannot (?:load|polyfill)/.test(String(words[0]))) warn(...words);
  };
  Object.assign(scope, Object.fromEntries(standIns));
  try {
    // @ts-expect-error -- It has no types, and registers itself.
    await import('pdfjs-dist/legacy/build/pdf.worker.mjs');
    return await import('pdfjs-dist/legacy/build/pdf.mjs');
  } finally {
    console.warn = warn;
    for (const [name] of standIns) Reflect.deleteProperty(scope, name);
  }
}
