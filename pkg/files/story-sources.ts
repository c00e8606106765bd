// What every host does with the sources of a story, once it has read them.
import type { Document, Failure } from '../core-types';
import { fail, type PlumblineError } from '../failure';

export function noReadableSource(unread: Failure[]): PlumblineError {
  const [first] = unread;
  return first
    ? fail('input', `The draft has no readable source. ${first.message}`, first.next_step)
    : fail('input', 'The draft has no source.', "Add the story's documents, notes or transcripts.");
}

/** A text that was given twice counts once. Different texts of one name are told apart. */
export function withDistinctIds(documents: Document[]): Document[] {
  const byId = new Map<string, Document>();
  for (const document of documents) {
    let { id } = document;
    for (let copy = 2; (byId.get(id) ?? document).text !== document.text; copy++)
      id = `${document.id} (${copy})`;
    byId.set(id, { ...document, id });
  }
  return [...byId.values()];
}
