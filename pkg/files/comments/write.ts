import type { CommentedDraft } from '../../core-types';
import { fail } from '../../failure';

export function writeCommented({ comments }: CommentedDraft): Uint8Array<ArrayBuffer> {
  throw fail('internal', `${comments.length} comments cannot be written yet.`, 'Export HTML.');
}
