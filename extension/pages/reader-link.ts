import type { Excerpt } from '../../pkg/core-types';
import { checksumOf } from '../../pkg/views/quote-place';
import { HELD_PREFIX } from '../shared/protocol';

export function readerLink(excerpt: Excerpt): string | undefined {
  const { doc_id, in_library, quote, start, end } = excerpt;
  if (!in_library && !doc_id.startsWith(HELD_PREFIX)) return undefined;
  const place = { id: doc_id, start: `${start}`, end: `${end}`, sum: checksumOf(quote) };
  return `reader.html?${new URLSearchParams(place)}`;
}
