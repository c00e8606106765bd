// What the side panel and the toolbar icon show of a scan.
import type { ModelProgress } from '../../../pkg/core-types';
import { decidingCitation, markState } from '../../../pkg/views/claim-state';
import { counted } from '../../../pkg/views/format';
import { linkMarkState } from '../../../pkg/views/link-state';
import { unreadLanguage } from '../../../pkg/views/remedies';
import { unreadLink } from '../../shared/host-access';
import type { ListedClaim } from '../../shared/protocol';
import type { JobView, ListedLink, Row, ScanJob, ScanView } from '../../shared/scanning';
import { groupOf } from '../marks';
import type { Scan } from './scan';

export function viewOf(scan: Scan, downloads: ModelProgress[]): ScanView {
  const claims = claimsOf(scan);
  const links = [...scan.parts.values()].flatMap(({ links }) => links?.listed ?? []);
  return {
    isAutomatic: scan.isAutomatic,
    isBlank: scan.isRead && scan.parts.size === 0,
    isCut: scan.isCut,
    capped: claims
      .flatMap(({ claim }) => (claim.state === 'checked' ? claim.warnings : []))
      .find(({ kind }) => kind === 'quota'),
    unreadLanguage: claims.map(({ claim }) => unreadLanguage(claim)).find(Boolean),
    claims: jobView(scan, 'claims', claims.map(claimRow)),
    links: jobView(scan, 'links', links.map(linkRow)),
    downloads,
  };
}

export function toolbarCount(scan: Scan | undefined): { text: string; title: string } {
  const groups = scan ? claimsOf(scan).map(groupOf) : [];
  // An empty title brings back the manifest's.
  if (groups.length === 0) return { text: '', title: '' };
  const verdicts = ['TRUE', 'FALSE'].map(
    (verdict) => `${groups.filter((group) => group.startsWith(verdict)).length} ${verdict}`,
  );
  return {
    text: String(groups.length),
    title: `Plumbline: ${counted(groups.length, 'claim')}, ${verdicts.join(', ')}`,
  };
}

function claimsOf(scan: Scan): ListedClaim[] {
  return [...scan.parts.values()].flatMap(({ claims }) => claims?.claims ?? []);
}

function jobView(scan: Scan, job: ScanJob, rows: Row[]): JobView | undefined {
  if (!scan.jobs.has(job)) return undefined;
  const parts = [...scan.parts.values()].map((part) => part[job]);
  const hasUnread = !scan.isRead || parts.some((part) => !part || part.isReading);
  const isPaused = scan.jobs.get(job) === 'paused';
  return {
    rows,
    isReading: hasUnread && !isPaused,
    isPaused: (hasUnread && isPaused) || rows.some(({ group }) => group === 'paused'),
    failure: parts.find((part) => part?.failure)?.failure,
  };
}

function claimRow(listed: ListedClaim): Row {
  const { id, claim, terms } = listed;
  const state = markState(claim, terms);
  const citation = state === 'edited' ? undefined : decidingCitation(claim);
  const detail = citation && (citation.in_library ? citation.title : citation.source);
  const cause = claim.state === 'failed' ? claim.failure.message : undefined;
  return { id, text: claim.text, state, group: groupOf(listed), detail, cause };
}

function linkRow({ id, link }: ListedLink): Row {
  const state = linkMarkState(link);
  const group = link.state === 'pending' && link.isPaused ? 'paused' : state;
  const blockedAt = link.state === 'unread' ? unreadLink(link.failure) : undefined;
  const cause = link.state === 'unread' ? link.failure.message : undefined;
  return { id, text: link.text, state, group, detail: link.url, cause, blockedAt };
}
