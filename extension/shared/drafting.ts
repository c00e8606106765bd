// What is said about a draft.
import type { DraftRequest, JobEvent, KeptStory, WordFile } from '../../pkg/core-types';

/** What "Check this draft" found in a text field or an editor. */
export interface Selection {
  text: string;
  /** Its frame could not be read, so the text is the browser's own copy, which may have no paragraphs. */
  isFlat: boolean;
}

export interface DraftCalls {
  /** Holds it in memory until its page takes it, so that its words stand in no address. */
  hold_selection: { input: { id: string; selection: Selection }; output: void };
  take_selection: { input: string; output: Selection | null };
  /** Checks the draft, and keeps the story unless nothing is to be kept. */
  check_draft: {
    input: { request: DraftRequest; wordFile?: WordFile; isPrivate: boolean };
    output: KeptStory;
    event: JobEvent;
  };
}
