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
import type { OnPage } from '../../runtime/readers';
import type { Deliberation } from '../record';

export type Plan =
  { kind: 'debate'; request: DebateRequest } | { kind: 'panel'; request: PanelRequest };

/** Ends with the report, and is cancelled by the signal. */
export type Run = (job: {
  signal: AbortSignal;
  onEvent: (event: JobEvent) => void;
}) => Promise<Deliberation>;

export interface WorkbenchHost {
  estimate(plan: Plan, signal: AbortSignal): Promise<Estimate>;
  start(plan: Plan, job: Parameters<Run>[0]): Promise<Deliberation>;
  /** A job that has outlived its page. `follow` tells its events from the first. */
  findRunning?(): Promise<{ plan: Plan; follow: Run } | undefined>;
  /** It is sent documents or a direction, never a `url`. */
  steer(request: SteerRequest): Promise<unknown>;
  /** A string is an address that the user typed. */
  read(
    source: File | string,
    signal: AbortSignal,
    onPage?: OnPage,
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
  /** The settings anonymise everything, so there is nothing to choose for one run. */
  hidesAllNames?: boolean;
  /** Without one, the work is quotation only. */
  llm?: { model: string; otherModels?: string[] };
  settingsLink?: string;
}
