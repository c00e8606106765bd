import type { CardActions } from '../../../pkg/views/claim-card';
import { call } from '../../shared/connection';
import { CAN_ASK } from '../../shared/host-access';
import type { ListedClaim } from '../../shared/protocol';
import { useLoaded } from '../use-loaded';

/** Copying and reviewing a result, and taking its claim to a debate or a panel. */
export function useCardActions({
  id,
  claim,
  isCut,
  isPrivate,
}: ListedClaim): CardActions | undefined {
  const entry = claim.state === 'checked' ? claim.entry : undefined;
  const { value: kept } = useLoaded([id, entry], async () => ({
    entry,
    review: entry && (await call('get_review', id)),
  }));
  if (isCut || !claim.text) return undefined;
  const review = kept?.entry === entry && kept?.review;

  function open(kind: 'debate' | 'panel'): void {
    const query = new URLSearchParams({ claim: id, kind, ...(isPrivate && { private: '' }) });
    const url = chrome.runtime.getURL(`debate.html?${query}`);
    if (CAN_ASK) void chrome.tabs.create({ url });
    else window.open(url, '_blank', 'noopener');
  }

  return {
    onDebate: () => open('debate'),
    onPanel: () => open('panel'),
    exporter: (how) => call('export_claim', { id, how }),
    reviewing: review
      ? { review, change: (change) => call('review_claim', { id, change }) }
      : undefined,
  };
}
