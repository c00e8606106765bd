import type { ExportFile } from '../core-types';

export function saveFile({ name, media_type, text }: ExportFile, content: BlobPart = text): void {
  const href = URL.createObjectURL(new Blob([content], { type: media_type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
