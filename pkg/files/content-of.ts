import type { ExportFile } from '../core-types';

/** What to save for an export. The engine says what a Word file holds, and it is written here. */
export async function contentOf(file: ExportFile): Promise<string | Uint8Array<ArrayBuffer>> {
  return file.word ? (await import('./comments/write')).writeCommented(file.word) : file.text;
}
