import type { Excerpt } from '../../pkg/core-types';
import { HELD_PREFIX } from '../shared/protocol';

export function readerLink({ doc_id, in_library, start, end }: Excerpt): string | undefined {
  if (!in_library && !doc_id.startsWith(HELD_PREFIX)) return undefined;
  return `reader.html?${new URLSearchParams({ id: doc_id, start: `${start}`, end: `${end}` })}`;
}
