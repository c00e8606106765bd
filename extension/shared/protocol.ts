// What the parts of the extension say to each other. `offscreen/access.ts` says who may say what.
import type {
  Exported,
  Failure,
  ModelProgress,
  Review,
  ReviewChange,
  Tasks,
} from '../../pkg/core-types';
import type { CardSignal } from '../../pkg/page/card-popup';
import type { PageContext } from '../../pkg/page/context';
import type { MarkedClaim } from '../../pkg/page/states';
import type { FileToRead } from '../../pkg/runtime/readers';
import type { ClaimState, Terms } from '../../pkg/views/claim-state';
import type { Exporter } from '../../pkg/views/record';
import type { DeliberationCalls } from './deliberating';
import type { DraftCalls } from './drafting';
import type { LanguageCalls } from './languages';
import type { LibraryCalls } from './library';
import type { PictureCalls } from './picturing';
import type { RelayedCalls } from './relayed';
import type { ListedLink, ScanCalls, ScanJob } from './scanning';

export interface NewCheck {
  /** Random, and never shown to a page. Its first claim has the same id. */
  id: string;
  /** Missing if no selection could be read. */
  text?: string;
  url?: string;
  context?: PageContext;
  collections?: string[];
  isPrivate: boolean;
  windowId: number;
  /** The tab in which it is marked, if it is. */
  tabId?: number;
  /** The user pasted it, so it may be a whole article. */
  isPasted?: boolean;
  /** It was selected in a text field or an editor, so it may be unpublished. */
  isEditable?: boolean;
  /** Why it cannot even begin. */
  failure?: Failure;
}

/** The side panel's tab for what the user last asked in a window. */
export interface Attention {
  tab: ScanJob | 'checks';
  /** Grows with each request. */
  serial: number;
}

export interface ListedClaim {
  id: string;
  claim: ClaimState;
  terms: Terms;
  /** The address of its page, which is not its own evidence. */
  page?: string;
  /** Its text is only the start of a selection, so it cannot be checked by itself. */
  isCut?: boolean;
  /** It lasts for as long as its mark in a page. */
  isMarked?: boolean;
  isPrivate?: boolean;
  /** What went wrong beside its check, such as that it could not be kept. */
  notice?: Failure;
  /** Its check waits for the answer. */
  question?: SendQuestion;
}

export interface SendQuestion {
  /** Who would be sent the words. */
  recipients: string[];
  /** The site for which a yes can be kept. A private window keeps nothing. */
  site?: string;
}

export type SendAnswer = 'always' | 'once' | 'no';

/** An address that the user typed, or a file or a tab that she chose and `send_piece` brought. */
export type Against = { url: string } | { upload: string; file: Omit<FileToRead, 'bytes'> };

/** Begins the id of a document from a file or a tab, which is held for as long as its check. */
export const HELD_PREFIX = 'held:';

/** What is to be different when a claim is checked again. */
export interface Change {
  text?: string;
  date?: string;
  collections?: string[];
  /** `null` goes back to the usual sources. */
  against?: Against | null;
}

export interface ClaimsUpdate {
  claims: ListedClaim[];
  links?: ListedLink[];
  downloads: ModelProgress[];
}

/** How far the models and the library are from being usable. */
export interface Readiness {
  state: 'idle' | 'preparing' | 'ready';
  models: ModelProgress[];
  failure?: Failure;
}

/** These take a claim's id. */
export interface ClaimRecordCalls {
  /** Nothing, if the claim is not in the history. */
  get_review: { input: string; output: Review | null };
  review_claim: { input: { id: string; change: Omit<ReviewChange, 'id'> }; output: Review };
  export_claim: { input: { id: string; how: Parameters<Exporter>[0] }; output: Exported };
}

/** The engine's calls. A `watch_` call sends its event at every change, until it is cancelled. */
export interface Calls
  extends
    ClaimRecordCalls,
    DeliberationCalls,
    DraftCalls,
    LanguageCalls,
    LibraryCalls,
    PictureCalls,
    RelayedCalls,
    ScanCalls {
  start_check: { input: NewCheck; output: void };
  watch_marks: { input: string; output: void; event: MarkedClaim[] };
  watch_claim: { input: string; output: void; event: ClaimsUpdate };
  watch_window: { input: number; output: void; event: ClaimsUpdate };
  watch_attention: { input: number; output: void; event: Attention | null };
  /** Cancels and forgets a window's checks that are not marked in a page. */
  clear_window: { input: number; output: void };
  /** Takes a link's id too. Its events count the pages of a scan that the claim is checked against. */
  recheck: {
    input: { id: string; change: Change };
    output: void;
    event: [done: number, total: number];
  };
  /** Takes a claim's id, and cancels the reading or the job that it waits for. */
  cancel_check: { input: string; output: void };
  answer_question: { input: { id: string; answer: SendAnswer }; output: void };
  send_piece: { input: { id: string; upload: string; base64: string }; output: void };
  list_collections: { input: null; output: string[] };
  /** Takes up the saved settings. The downloads go on after it returns. */
  apply_settings: { input: null; output: void };
  watch_readiness: { input: null; output: void; event: Readiness };
  examine_llm: Tasks['examine_llm'];
  get_document: Tasks['get_document'];
}

export type EventOf<Name extends keyof Calls> = Calls[Name] extends { event: infer Event }
  ? Event
  : never;

/** From the background or the side panel to a content script. */
export type PageOrder =
  | { order: 'mark'; id: string; text: string; takeFocus: boolean }
  | { order: 'follow' | 'scan' | 'reveal'; id: string }
  | { order: 'clear' | 'name_scan' };

/** What the engine's document has the background do, since in Chromium it lacks the APIs. */
export type Errand =
  | { errand: 'find_redirect'; url: string }
  | { errand: 'show_count'; tabId: number; text: string; title: string };

/** From a page of the extension to the background, since a card in a web page cannot reach tabs. */
export const WANTS_SETTINGS = 'wants-settings';

/** What a content script finds selected in its frame. */
export interface Selected {
  text: string;
  context?: PageContext;
  canMark: boolean;
  isEditable: boolean;
  hasKeyboard: boolean;
}

/** From a card's frame to the content script, which in turn sends it only claim ids. */
export type FromCard = Exclude<CardSignal, 'resize'> | { height: number };
