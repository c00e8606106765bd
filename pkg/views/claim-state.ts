import type { Citation, Claim, ClaimResult, Excerpt, JobEvent, Verdict } from '../core-types';
import type { MarkState } from '../page/states';

export interface PendingClaim extends Claim {
  state: 'pending';
  nearest: Excerpt[];
  /** It was cancelled, and waits for the user to go on. */
  isPaused?: boolean;
  /** Such as "Wikipedia". */
  waitsFor?: string;
}

/** A claim at any point of its check. */
export type ClaimState = ClaimResult | PendingClaim;

/** Takes in what a job tells of this claim before its result. */
export function whilePending(claim: PendingClaim, event: JobEvent): PendingClaim {
  if (event.type === 'waiting') return { ...claim, waitsFor: event.on ?? undefined };
  return event.type === 'nearest' ? { ...claim, nearest: event.passages } : claim;
}

/** How a claim is checked, as far as the user can change it. */
export interface Terms {
  /** As `YYYY-MM-DD`. By default, today. */
  date?: string;
  /** With none, the whole library is searched. */
  collections: string[];
  /** Names the documents that are consulted in place of all sources. */
  against?: string;
  /** The claim as it was taken from the page, if the user has reworded it. */
  editedFrom?: string;
}

export function badgeState(claim: ClaimState): MarkState {
  if (claim.state !== 'checked') return claim.state;
  return verdictState(claim.verdict, claim.was_said);
}

export function verdictState(verdict: Verdict, wasSaid: boolean): MarkState {
  return wasSaid && verdict !== 'UNCERTAIN' ? `${verdict}_said` : verdict;
}

/** A page's words never carry the verdict on other words. */
export function markState(claim: ClaimState, { editedFrom }: Terms): MarkState {
  return editedFrom === undefined || claim.state === 'pending' ? badgeState(claim) : 'edited';
}

/** The audited quote that a TRUE or a FALSE rests on. */
export function decidingCitation(claim: ClaimState): Citation | undefined {
  if (claim.state !== 'checked' || claim.verdict === 'UNCERTAIN') return undefined;
  const wanted = claim.verdict === 'TRUE' ? 'supports' : 'refutes';
  return claim.citations.find(({ status, stance }) => status === 'supported' && stance === wanted);
}
