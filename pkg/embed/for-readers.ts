// The engine speaks to the owner of a library. An embed's card is read by a site's visitors.
import type { Finding } from '../core-types';
import type { ClaimState } from '../views/claim-state';

const NEXT_STEP = 'Do not take it as true or as false without another source.';

/** Only for showing. The page's events and an export keep the engine's own words. */
export function forReaders(claim: ClaimState): ClaimState {
  if (claim.state !== 'checked') return claim;
  const { sourcing, trail, disclosure } = claim;
  return {
    ...claim,
    sourcing: sourcing && reworded(sourcing),
    next_step: nextStep(claim),
    trail: { ...trail, searched: trail.searched.map(reworded) },
    disclosure: { ...disclosure, summary: disclosure.summary.map(reworded) },
  };
}

function reworded(sentence: string): string {
  return sentence
    .replaceAll('your library', 'this site’s library')
    .replaceAll('Your library', 'This site’s library');
}

/** A visitor can read the quotes, but cannot add a source or change the claim. */
function nextStep({ doubt, next_step }: Finding): string | null {
  const needsNoTool = doubt === 'conflicting' || doubt === 'models_disagree';
  return next_step && !needsNoTool ? NEXT_STEP : next_step;
}
