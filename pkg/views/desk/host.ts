// What the desk asks of the page that shows it.
import type {
  DeskAction,
  DraftReport,
  DraftRequest,
  JobEvent,
  KeptStory,
  WordFile,
} from '../../core-types';
import type { ReaderLink } from '../evidence';
import type { Exporter } from '../record';
import type { WorkbenchHost } from '../workbench/host';

export interface DeskHost extends Pick<WorkbenchHost, 'read'> {
  /** Checks the draft, and keeps it if the host has a history. */
  check(
    request: DraftRequest,
    job: { wordFile?: WordFile; signal: AbortSignal; onEvent: (event: JobEvent) => void },
  ): Promise<KeptStory>;
  act(report: DraftReport, change: DeskAction): Promise<DraftReport>;
  exporter(report: DraftReport, wordFile?: WordFile): Exporter;
  readerLink?: ReaderLink;
}

/** What the host's settings offer beyond the story's own sources. */
export interface Offers {
  hasLibrary: boolean;
  /** `receives` is a whole sentence. */
  remote: { name: string; receives?: string }[];
  /** Its model and where that runs, such as "gpt-5 at api.openai.com". */
  llm?: string;
}
