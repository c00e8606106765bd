import type { CommentedDraft, ExportFile } from '../core-types';

/** What to save for an export. The engine says what a Word file holds, and it is written here. */
export async function contentOf(file: ExportFile): Promise<string | Uint8Array<ArrayBuffer>> {
  return file.word ? wordBytes(file.word) : file.text;
}

export async function wordBytes(draft: CommentedDraft): Promise<Uint8Array<ArrayBuffer>> {
  return (await import('./comments/write')).writeCommented(draft);
}
