import type { SourceText } from 'plumbline';
import article from '../article.html';
import library from '../sample-library.jsonl';

/** It gets no address, which shows what becomes of a verdict that rests on a private document. */
const UNPUBLISHED = 'sample/council-minutes';

export const SAMPLE_MOTION = 'The Ammer flood barrier was worth its cost.';

export function sampleText(): string {
  const page = new DOMParser().parseFromString(article, 'text/html');
  const paragraphs = page.querySelectorAll('article p:not(.byline)');
  return Array.from(paragraphs, (one) => one.textContent.replace(/\s+/g, ' ').trim()).join('\n\n');
}

/** The town is made up, and so are these addresses. */
export function sampleDocuments(): SourceText[] {
  const rows = library.trim().split('\n');
  return rows
    .map((row) => JSON.parse(row) as SourceText)
    .map((row) =>
      row.id === UNPUBLISHED ? row : { ...row, url: `https://example.org/${row.id}` },
    );
}
