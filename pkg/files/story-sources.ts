// What every host does with the sources of a story, once it has read them.
import type { Document, Failure } from '../core-types';
import { fail, type PlumblineError } from '../failure';
import { squeeze } from './plain-text';

/** It gives the cause for the first of `unread`. */
export function noReadableSource([first]: Failure[] = []): PlumblineError {
  const message = `The draft has no readable source. ${first?.message ?? ''}`.trim();
  return fail('input', message, first?.next_step ?? "Add the story's documents or transcripts.");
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

/** A draft is not its own source, whatever marks its headings and lists have. */
export function withoutCopiesOf(draft: string, documents: Document[]): Document[] {
  const wordsOf = (text: string): string => squeeze(text.replace(/^\ufeff?(?:#+|-) /gm, ''));
  const own = wordsOf(draft);
  return documents.filter(({ text }) => wordsOf(text) !== own);
}
