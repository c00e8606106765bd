import { libraryOf } from '../api/library';
import type { Session } from '../api/session';
import type { Document, Failure } from '../core-types';
import type { ReadResult } from '../files/content';
import { fetchFile } from '../viewer/host';

/** Makes the library hold what these files hold now, and no more. Returns what was refused. */
export async function mirrorFiles(
  session: Session,
  urls: string[],
  signal: AbortSignal,
): Promise<Failure[]> {
  const library = libraryOf(session);
  const files: ReadResult[] = [];
  for (const url of urls) {
    const response = await fetchFile(url, signal);
    const bytes = new Uint8Array(await response.arrayBuffer());
    const contentType = response.headers.get('content-type') ?? undefined;
    const name = new URL(url).pathname;
    files.push(await session.readFile({ name, bytes, contentType, url }, { signal }));
  }
  const texts = files.flatMap(({ documents }) => documents.map(withPublisher));
  const { ids, refused } = await library.add(texts, { signal });
  const current = new Set(ids);
  const { documents } = await library.list({ signal });
  const withdrawn = documents.map(({ id }) => id).filter((id) => !current.has(id));
  if (withdrawn.length > 0) await library.remove(withdrawn, { signal });
  return [...files.flatMap(({ problems }) => problems), ...refused];
}

/** Or a badge would tell the reader that its source is "Your library". */
function withPublisher(document: Document): Document {
  const host = URL.parse(document.url ?? '')?.hostname.replace(/^www\./, '');
  return { ...document, source: document.source || host || 'This site' };
}
