// What the parts of the extension say to each other. `offscreen/access.ts` says who may say what.
import type { Failure, ModelProgress, Tasks } from '../../pkg/core-types';
import type { CardSignal } from '../../pkg/page/card-popup';
import type { MarkedClaim } from '../../pkg/page/states';
import type { ClaimState } from '../../pkg/views/claim-state';
import type { LibraryCalls } from './library';

export interface NewCheck {
  /** Random, and never shown to a page. Its first claim has the same id. */
  id: string;
  /** Missing if no selection could be read. */
  text?: string;
  url?: string;
  windowId: number;
  /** The tab in which it is marked, if it is. */
  tabId?: number;
}

export interface ListedClaim {
  id: string;
  claim: ClaimState;
}

export interface ClaimsUpdate {
  claims: ListedClaim[];
  downloads: ModelProgress[];
}

/** How far the models and the library are from being usable. */
export interface Readiness {
  state: 'idle' | 'preparing' | 'ready';
  models: ModelProgress[];
  failure?: Failure;
}

/** The engine's calls. Those with an `event` send it at every change, until they are cancelled. */
export interface Calls extends LibraryCalls {
  start_check: { input: NewCheck; output: void };
  watch_marks: { input: string; output: void; event: MarkedClaim[] };
  watch_claim: { input: string; output: void; event: ClaimsUpdate };
  watch_window: { input: number; output: void; event: ClaimsUpdate };
  retry: { input: string; output: void };
  /** Takes up the saved settings. The downloads go on after it returns. */
  apply_settings: { input: null; output: void };
  watch_readiness: { input: null; output: void; event: Readiness };
  setup_info: Tasks['setup_info'];
  list_llm_models: Tasks['list_llm_models'];
  test_llm: Tasks['test_llm'];
  examine_llm: Tasks['examine_llm'];
  exam_result: Tasks['exam_result'];
  test_source: Tasks['test_source'];
  clear_cache: Tasks['clear_cache'];
  get_document: Tasks['get_document'];
}

export type EventOf<Name extends keyof Calls> = Calls[Name] extends { event: infer Event }
  ? Event
  : never;

/** From the background to a content script. */
export type PageOrder =
  { order: 'mark'; id: string; text: string; takeFocus: boolean } | { order: 'follow'; id: string };

/** What a content script finds selected in its frame. */
export interface Selected {
  text: string;
  canMark: boolean;
  hasKeyboard: boolean;
}

/** From a card's frame to the content script, which in turn sends it only claim ids. */
export type FromCard = Exclude<CardSignal, 'resize'> | { height: number };
