// Hands a file or a tab's page to the engine. The extension's messages are JSON of a limited size,
// and a frame in a page shares no storage with the engine, so the bytes go in encoded pieces.
import { fail } from '../../../pkg/failure';
import { refuseOversized } from '../../../pkg/files/content';
import { call } from '../../shared/connection';
import { askAccess } from '../../shared/host-access';
import type { Against } from '../../shared/protocol';
import { readTab, SNAPSHOT_TYPE } from '../../shared/read-tab';

const PIECE_BYTES = 4 << 20;

export interface OpenTab {
  id: number;
  title: string;
  url: string;
}

export async function sendFile(id: string, file: File, url?: string): Promise<Against> {
  const { name, size, type } = file;
  refuseOversized(name, size);
  const upload = crypto.randomUUID();
  for (let start = 0; start < size; start += PIECE_BYTES) {
    const base64 = await encode(file.slice(start, start + PIECE_BYTES), name);
    await call('send_piece', { id, upload, base64 });
  }
  return { upload, file: { name, contentType: type, url } };
}

/** The web pages that the browser lets Plumbline see: without `tabs`, those of allowed hosts. */
export async function openTabs(): Promise<OpenTab[]> {
  return (await chrome.tabs.query({})).flatMap(({ id, url, title }) =>
    id !== undefined && url?.startsWith('http') ? [{ id, url, title: title || url }] : [],
  );
}

/** Reads what the tab shows now, which is more than its address gives to a stranger. */
export async function sendTab(id: string, { id: tabId, url, title }: OpenTab): Promise<Against> {
  if (!(await askAccess([url]))) {
    const message = `Plumbline was not allowed to read ${new URL(url).hostname}.`;
    throw fail('input', message, 'Choose the tab again and allow it, or save the page as a file.');
  }
  const page = await readTab(tabId);
  if (!page) {
    const message = `“${title}” cannot be read: its tab is closed or asleep, or shows a PDF.`;
    throw fail('input', message, 'Open the tab and try again. Save a PDF, and choose the file.');
  }
  if (page.isCut) {
    const message = `“${title}” is too long to be read to its end in its tab.`;
    throw fail('input', message, 'Save the page, and choose the file.');
  }
  return sendFile(id, new File([page.html], title, { type: SNAPSHOT_TYPE }), page.url);
}

function encode(piece: Blob, name: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^.*?,/, ''));
    reader.onerror = () =>
      reject(fail('input', `${name} could not be opened.`, 'Check that it is still there.'));
    reader.readAsDataURL(piece);
  });
}
