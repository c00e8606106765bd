import type { Claim, ClaimResult, Excerpt } from '../core-types';
import type { MarkState } from '../page/states';

/** A claim at any point of its check. */
export type ClaimState = ClaimResult | (Claim & { state: 'pending'; nearest: Excerpt[] });

export function markState(claim: ClaimState): MarkState {
  return claim.state === 'checked' ? claim.verdict : claim.state;
}
