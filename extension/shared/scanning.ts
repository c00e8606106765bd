// What is said about the scan of a whole page.
import type { Failure, ModelProgress } from '../../pkg/core-types';
import type { ArticlePart } from '../../pkg/page/scanner';
import type { MarkedClaim, MarkState } from '../../pkg/page/states';
import type { LinkState } from '../../pkg/views/link-state';

export type ScanJob = 'claims' | 'links';

export interface NewScan {
  job: ScanJob;
  tabId: number;
  windowId: number;
  url: string;
  isPrivate: boolean;
  /** The site is on the user's list, and she has not asked for this page. */
  isAutomatic: boolean;
  /** The scan that the page is feeding already. Any other of its tab is of an earlier page. */
  heldId: string | null;
}

export interface ListedLink {
  id: string;
  link: LinkState;
}

/** What a claim or a link is counted and filtered under. */
export type Group = MarkState | 'nothing_found';

/** A line of the side panel. The whole result is fetched when it is unfolded. */
export interface Row {
  id: string;
  text: string;
  state: MarkState;
  group: Group;
  /** A claim's source, or a link's address. */
  detail?: string;
  /** Why its check failed, or its link was not read. */
  cause?: string;
  /** The address, perhaps after a redirect, that access to its site might open. */
  blockedAt?: string;
}

export interface JobView {
  rows: Row[];
  /** Some text has still to be searched for claims or links. */
  isReading: boolean;
  /** The user cancelled, and something is left to do. */
  isPaused: boolean;
  /** Why some of the text was not searched. */
  failure?: Failure;
}

export interface ScanView {
  isAutomatic: boolean;
  /** The page has been read, and has no article so far. */
  isBlank: boolean;
  /** The page has more text than one scan takes. */
  isCut: boolean;
  /** Says that a cap on paid calls was reached. */
  capped?: Failure;
  /** Says that the download for other languages would read more. */
  unreadLanguage?: Failure;
  claims?: JobView;
  links?: JobView;
  downloads: ModelProgress[];
}

export interface Usage {
  today: number;
  page: number;
  spot_checks: number;
  perDay?: number;
  perPage?: number;
  /** Whether any service that is switched on costs money. */
  isPaid: boolean;
  /** Whether automatic scans may use it. */
  isAutomaticPaid: boolean;
}

export interface PartMarks {
  part: number;
  marks: MarkedClaim[];
}

export interface ScanCalls {
  /** Returns the scan's id, which lets a content script in that tab feed it. */
  start_scan: { input: NewScan; output: string };
  /** The scan lasts for as long as this call. */
  hold_scan: { input: string; output: void; event: PartMarks };
  scan_part: { input: { id: string; part: ArticlePart }; output: void };
  scan_read: { input: { id: string; isCut: boolean }; output: void };
  scan_view: { input: { id: string; part: number; start: number; end: number }; output: void };
  scan_gone: { input: { id: string; claimIds: string[] }; output: void };
  /** These take a tab's id. */
  watch_scan: { input: number; output: void; event: ScanView | null };
  pause_scan: { input: { tabId: number; job: ScanJob }; output: void };
  /** Takes up what is not checked yet, what failed, and links that could not be read. */
  resume_scan: { input: { tabId: number; job: ScanJob }; output: void };
  /** Checks all of it again, as a scan that the user asked for. */
  repeat_scan: { input: { tabId: number; job: ScanJob }; output: void };
  usage: { input: number | null; output: Usage };
}

/** From a content script to the background, which looks whether the site is on the user's list. */
export const WANTS_AUTOMATIC_SCAN = 'wants-automatic-scan';
