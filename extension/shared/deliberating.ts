// What is said about a debate or an expert panel.
import type { Estimate, JobEvent } from '../../pkg/core-types';
import type { Deliberation } from '../../pkg/views/record';
import type { Plan } from '../../pkg/views/workbench/host';

/** A checked claim, as the start of a debate or a panel. */
export interface Topic {
  text: string;
  date?: string;
  url?: string;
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
  cancel_deliberation: { input: string; output: void };
}
