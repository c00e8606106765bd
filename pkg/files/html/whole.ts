import type { Block } from '../block';
import { reduceToSeen } from './as-seen';
import { hasNotes, htmlBlocks } from './blocks';
import { parsePage } from './parse';

/** All that a page shows, with no search for its article. */
export function wholePage(name: string, html: string): { page: Document; blocks: Block[] } {
  const page = parsePage(name, html);
  reduceToSeen(page);
  return { page, blocks: htmlBlocks(page.body, hasNotes(page)) };
}
