// What is said about a debate or an expert panel.
import type { Estimate, JobEvent } from '../../pkg/core-types';
import type { Deliberation } from '../../pkg/views/record';
import type { Plan } from '../../pkg/views/workbench/host';

/** A checked claim, as the start of a debate or a panel. */
export interface Topic {
  text: string;
  date?: string;
  url?: string;
  context?: string;
  collections: string[];
}

export interface DeliberationCalls {
  /** Takes a claim's id, so that its words stand in no address. */
  get_topic: { input: string; output: Topic };
  estimate: { input: { plan: Plan; isPrivate: boolean }; output: Estimate };
  /** If its page is closed, it goes on for as long as its report can be kept. */
  deliberate: {
    input: { id: string; plan: Plan; isPrivate: boolean };
    output: Deliberation;
    event: JobEvent;
  };
  /** The latest job that has outlived its page. Its plan comes without the documents. */
  find_deliberation: { input: null; output: { id: string; plan: Plan } | null };
  /** Tells such a job's events from the first. It no longer pauses. */
  follow_deliberation: { input: string; output: Deliberation; event: JobEvent };
  cancel_deliberation: { input: string; output: void };
}
