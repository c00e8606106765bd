import { createContext, type JSX } from 'preact';
import type { Failure } from '../core-types';
import type { ClaimState } from './claim-state';

/** The host's way to mend a failure on the spot, which stands in for the plain note of it. */
export type Mend = (failure: Failure, onMended?: () => void) => JSX.Element | undefined;

export const Remedies = createContext<Mend>(() => undefined);

export function wantsLanguages({ remedy }: Pick<Failure, 'remedy'>): boolean {
  return remedy?.type === 'add_languages';
}

/** What the download for other languages would mend in this claim's check. */
export function unreadLanguage(claim: ClaimState): Failure | undefined {
  if (claim.state === 'checked') return claim.warnings.find(wantsLanguages);
  if (claim.state === 'failed') return [claim.failure].find(wantsLanguages);
  if (claim.state !== 'not_checkable' || !wantsLanguages(claim)) return undefined;
  const message = 'This text is in another language.';
  return { kind: 'input', message, next_step: claim.reason, remedy: claim.remedy };
}
