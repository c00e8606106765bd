import type {
  Document,
  DraftReport,
  DraftRequest,
  Failure,
  SignOff,
  Story as KeptStory,
  WordFile,
} from '../../core-types';
import type { Offers } from './host';

/** A reason or a note that she has begun, and not yet saved. */
export interface Note {
  action: 'dismiss' | 'own_check';
  text: string;
}

/** All that is on the desk. It is plain data, so that a tab can hold it over a reload. */
export interface Story {
  text: string;
  date: string;
  /** The Word file that was opened, and the text that it has. */
  original?: { file: WordFile; text: string };
  sources: Document[];
  /** What could not be read, of the draft or of its sources. */
  unread: Failure[];
  addsInterviews: boolean;
  usesLibrary: boolean;
  /** To whom she has agreed to send it. Settings that name somebody else are not covered. */
  agreed: { remote?: string; llm?: string };
  report?: DraftReport;
  /** Its id in the history. */
  entry?: string;
  /** What is searched, or who reads it, has changed since the report. */
  hasNewSources: boolean;
  voided?: SignOff;
  notes: Record<string, Note | undefined>;
  typed: { signer?: string; address?: string; title?: string; source?: string };
}

export type Edit = (change: Partial<Story> | ((story: Story) => Partial<Story>)) => void;

export function storyOf(given: Partial<Story> = {}): Story {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return {
    ...{ text: '', date: local.toISOString().slice(0, 10), sources: [], unread: [] },
    ...{ addsInterviews: false, usesLibrary: false, agreed: {}, hasNewSources: false },
    ...{ notes: {}, typed: {} },
    ...given,
  };
}

export function fromHistory({ id, report, sources, word_file: file }: KeptStory): Story {
  const { text, as_of: date } = report;
  const original = file ? { file, text } : undefined;
  return storyOf({ text, date, original, sources, report, entry: id });
}

/** The report is of another text, date or set of sources than she has now. */
export function isStale({ report, text, date, hasNewSources }: Story): boolean {
  return !!report && (hasNewSources || text !== report.text || date !== report.as_of);
}

/** Comments can go into her Word file only while it has the text that they are about. */
export function wordFileFor(text: string, { original }: Story): WordFile | undefined {
  return original?.text === text ? original.file : undefined;
}

export function recipientsOf({ remote }: Offers): string {
  return new Intl.ListFormat('en-GB').format(remote.map(({ name }) => name));
}

export function requestOf(story: Story, offers: Offers): DraftRequest {
  const { text, date, sources, agreed, report: previous } = story;
  return {
    ...{ text, date: date || undefined, sources, previous },
    use_library: offers.hasLibrary && story.usesLibrary,
    use_remote_sources: offers.remote.length > 0 && agreed.remote === recipientsOf(offers),
    use_llm: !!offers.llm && agreed.llm === offers.llm,
  };
}
