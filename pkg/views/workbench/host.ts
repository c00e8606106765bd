// What a workbench asks of the page that shows it.
import type {
  CollectionInfo,
  DebateRequest,
  Document,
  Estimate,
  Failure,
  JobEvent,
  PanelRequest,
  SteerRequest,
} from '../../core-types';
import type { Deliberation } from '../record';

export type Plan =
  { kind: 'debate'; request: DebateRequest } | { kind: 'panel'; request: PanelRequest };

export interface WorkbenchHost {
  estimate(plan: Plan, signal: AbortSignal): Promise<Estimate>;
  start(
    plan: Plan,
    job: { signal: AbortSignal; onEvent: (event: JobEvent) => void },
  ): Promise<Deliberation>;
  /** It is sent documents or a direction, never a `url`. */
  steer(request: SteerRequest): Promise<unknown>;
  /** A string is an address that the user typed. */
  read(
    source: File | string,
    signal: AbortSignal,
  ): Promise<{ documents: Document[]; problems: Failure[] }>;
}

export interface SourceChoice {
  id: string;
  name: string;
  isOn: boolean;
  /** What it is sent, as a sentence. */
  receives?: string;
}

/** The host's settings, as far as they bear on a debate or a panel. */
export interface Surroundings {
  collections: CollectionInfo[];
  sources: SourceChoice[];
  /** Without it, the sources are only listed. */
  onSource?: (id: string, isOn: boolean) => void;
  anonymize?: { isOn: boolean; onChange: (isOn: boolean) => void };
  /** Without one, the work is quotation only. */
  llm?: { model: string; otherModels?: string[] };
  settingsLink?: string;
}
