// What the library's page and the engine's document say to each other.
import type { Failure, JobEvent, Tasks } from '../../pkg/core-types';
import type { DateOrder } from '../../pkg/files/dates';

export interface Progress {
  done: number;
  total: number;
}

/** How one file, address or import fared, when there is more to say than that it went in. */
export interface Outcome {
  id: number;
  name: string;
  /** Why none of it went in. */
  failure?: Failure;
  /** What was left out, while the rest went in. */
  problems: Failure[];
  replaced: number;
  /** The rows that its new version no longer has. Only the first are named. */
  removed?: { count: number; titles: string[] };
  /** The documents of earlier files of its name, which were kept beside it. */
  namesakes?: string[];
  /** Says which dates read in two ways. */
  dateDoubt?: string;
}

export interface LibraryWork {
  /** Grows whenever the library's list changes. */
  revision: number;
  adding?: { name: string; waiting: number; progress?: Progress };
  indexing?: Progress;
  indexFailure?: Failure;
  /** Why the inbox cannot be worked through. */
  failure?: Failure;
  /** Documents stored since the report was last dismissed. */
  tally: { added: number; replaced: number; unchanged: number };
  outcomes: Outcome[];
}

export interface LibraryCalls {
  /** Takes up the inbox, and then the missing vectors. Both go on after it returns. */
  resume_library: { input: null; output: void };
  watch_library: { input: null; output: void; event: LibraryWork };
  cancel_adding: { input: null; output: void };
  pause_indexing: { input: null; output: void };
  add_again: { input: { id: number; dateOrder?: DateOrder }; output: void };
  /** Takes an outcome's id. */
  remove_namesakes: { input: number; output: void };
  dismiss_report: { input: null; output: void };
  /** Adds or removes the sample documents. */
  set_sample: { input: boolean; output: void };
  list_documents: Tasks['list_documents'];
  search_library: Tasks['search_library'];
  move_documents: Tasks['move_documents'];
  date_documents: Tasks['date_documents'];
  mark_interviews: Tasks['mark_interviews'];
  remove_documents: Tasks['remove_documents'];
  export_library: Tasks['export_library'] & { event: JobEvent };
}

export const SAMPLE_COLLECTION = 'Sample library';
