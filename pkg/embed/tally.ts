import type { ClaimState } from '../views/claim-state';
import { counted } from '../views/format';

const KINDS = {
  TRUE: 'true',
  FALSE: 'false',
  UNCERTAIN: 'uncertain',
  not_checkable: 'not checkable',
  failed: 'failed',
  paused: 'not checked yet',
};

/** Such as "Checked 3 of 7 claims…", and then "7 claims: 4 true, 3 false." */
export function tally(claims: ClaimState[]): string {
  if (claims.length === 0) return 'No claim worth checking was found.';
  const all = counted(claims.length, 'claim');
  const kinds = claims.map((claim) => {
    if (claim.state === 'pending' && claim.isPaused) return 'paused';
    return claim.state === 'checked' ? claim.verdict : claim.state;
  });
  const count = (wanted: string): number => kinds.filter((kind) => kind === wanted).length;
  if (count('pending') > 0) return `Checked ${claims.length - count('pending')} of ${all}…`;
  const counts = Object.entries(KINDS).flatMap(([kind, words]) =>
    count(kind) > 0 ? `${count(kind)} ${words}` : [],
  );
  return `${all}: ${counts.join(', ')}.`;
}
