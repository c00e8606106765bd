import type { LinkedSentence, LinkResult } from '../core-types';
import type { MarkState } from '../page/states';

/** A linked sentence at any point of its audit. */
export type LinkState = LinkResult | (LinkedSentence & { state: 'pending'; isPaused?: boolean });

export function linkMarkState(link: LinkState): MarkState {
  if (link.state === 'pending' || link.state === 'not_checkable') return link.state;
  if (link.state !== 'read') return `link_${link.state}`;
  return link.status === 'missing' ? 'link_unread' : `link_${link.status}`;
}
