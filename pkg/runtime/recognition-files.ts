/** The files of text recognition, by addresses that are whole or count from the worker's script. */
export type RecognitionFiles = typeof RECOGNITION_FILES;

export const RECOGNITION_FILES = {
  engine: 'tesseract.wasm',
  // It is gzipped. Some servers would unpack a file named .gz, and some stores refuse one.
  english: 'tesseract-english.bin',
};
