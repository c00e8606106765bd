// All that a content script, and so perhaps a page, is told of a result.
import type { MarkedClaim } from '../../pkg/page/states';
import { decidingCitation, markState } from '../../pkg/views/claim-state';
import { linkMarkState } from '../../pkg/views/link-state';
import type { ListedClaim } from '../shared/protocol';
import type { Group, ListedLink } from '../shared/scanning';

const PUBLIC_ID = /^(wikipedia|europe-pmc|guardian):/;

export function markOf(listed: ListedClaim, hasOwnServer: boolean): MarkedClaim {
  const { id, claim, terms } = listed;
  const state = groupOf(listed) === 'paused' ? 'paused' : markState(claim, terms);
  const [source, sourcing] = [sourceOf(listed, hasOwnServer), sourcingOf(listed)];
  return { id, start: claim.start, end: claim.end, state, source, sourcing };
}

/** On a whole page, only what says something gets a badge. */
export function scanMarkOf(listed: ListedClaim, hasOwnServer: boolean): MarkedClaim {
  const quiet = ['nothing_found', 'not_checkable', 'pending', 'paused'].includes(groupOf(listed));
  return { ...markOf(listed, hasOwnServer), state: markState(listed.claim, listed.terms), quiet };
}

export function linkMarkOf({ id, link }: ListedLink): MarkedClaim {
  const quiet = link.state !== 'read' && link.state !== 'dead';
  return { id, start: link.start, end: link.end, state: linkMarkState(link), quiet };
}

export function groupOf({ claim, terms }: ListedClaim): Group {
  if (claim.state === 'pending') return claim.isPaused ? 'paused' : 'pending';
  const state = markState(claim, terms);
  const isBlank = claim.state === 'checked' && claim.doubt === 'nothing_found';
  return isBlank && state === 'UNCERTAIN' ? 'nothing_found' : state;
}

/** A page may not learn how many of the user's own documents bear on it, or of what kind. */
function sourcingOf({ claim, terms }: ListedClaim): string | undefined {
  if (claim.state !== 'checked' || terms.editedFrom !== undefined) return undefined;
  const isPublic = claim.citations.every(({ found_in }) => found_in === 'public_service');
  return isPublic ? claim.sourcing : undefined;
}

/** Names only what anybody could find. The user's own documents and servers are not named. */
function sourceOf({ claim, terms }: ListedClaim, hasOwnServer: boolean): string | undefined {
  const citation = terms.editedFrom === undefined && decidingCitation(claim);
  if (!citation) return undefined;
  if (citation.in_library) return 'your library';
  if (terms.against) return 'your document';
  // A row of her own server can look like any web page.
  return hasOwnServer && !PUBLIC_ID.test(citation.doc_id) ? 'your sources' : citation.source;
}
