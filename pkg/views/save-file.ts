import type { ExportFile } from '../core-types';

export function saveFile({ name, media_type, text }: ExportFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: media_type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
