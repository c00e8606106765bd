import { browserCore } from '../runtime/browser';
import type { OpenCore } from './session';

export const openInBrowser: OpenCore = ({ library, modelsFrom, ...options }) =>
  browserCore({
    ...options,
    // Bundlers know this form, and copy the files. None imports anything.
    workerUrl: new URL('./worker.js', import.meta.url).href,
    wasmUrl: new URL('./plumbline.wasm', import.meta.url).href,
    recognitionFiles: {
      engine: new URL('./tesseract.wasm', import.meta.url).href,
      english: new URL('./tesseract-english.bin', import.meta.url).href,
    },
    models: 'plumbline-models',
    library: library && `plumbline-library-${library}`,
    modelsFrom:
      modelsFrom && (URL.parse(modelsFrom, globalThis.location?.href)?.href ?? modelsFrom),
  });
