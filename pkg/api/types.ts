// The package's public face, described in `docs/reference/api.md`. All of it is promised for good.
import type {
  AddedName,
  AddReport,
  AuditResult,
  Claim,
  ClaimResult,
  Coverage,
  CrossrefSettings,
  DebateReport,
  DeliberationEvent,
  DeskAction,
  Document,
  DraftReport,
  Estimate,
  Expert,
  ExportFormat,
  Failure,
  JobEvent,
  Lens,
  Link,
  Listing,
  LlmSettings,
  ModelProgress,
  NameReview,
  PanelReport,
  Published,
  Report,
  SearchHit,
  SearchMode,
  SourceSettings,
  Verification,
} from '../core-types';

export interface PlumblineOptions {
  /** Where to look for evidence. By default the library alone, and nothing remote. */
  sources?: Source[];
  llm?: LlmSettings | LlmPlugin;
  /** Where the library is kept: a folder on Node, and the name of a database in a browser. */
  library?: string;
  /** A mirror of the model hub, or on Node a folder, to use in place of the hub. */
  modelsFrom?: string;
  /**
   * By default the light judge. The large one settles more claims, but is slower and a larger download.
   * `false` saves the judge's download. It needs an `llm`, to decide in its place.
   */
  judge?: 'light' | 'large' | boolean;
  /** Reads German, Spanish, French and Italian on the device, with a further download. */
  otherLanguages?: boolean;
  /** Local or private origins, such as `http://wiki.lan:8080`, whose links may be read. */
  allowedOrigins?: string[];
  /** Hides every name in all text that leaves the device. Those in interviews are always hidden. */
  anonymize?: boolean;
  /** Asks Crossref of retractions and funders. It is sent the DOIs of relevant papers. */
  crossref?: boolean | CrossrefSettings;
  onModelProgress?: (progress: ModelProgress) => void;
}

export type Source = 'library' | 'wikipedia' | SourceSettings | SourcePlugin;

interface Plugin {
  /** What results and errors call it. */
  name: string;
  /** Lets results outlive this instance. Change it whenever the plug-in would answer otherwise. */
  cacheKey?: string;
}

export interface SourcePlugin extends Plugin {
  /** The best texts for a claim, best first. */
  search(request: {
    query: string;
    /** Such as `en`. */
    language: string;
    limit: number;
    signal: AbortSignal;
  }): Promise<SourceText[]>;
}

export interface LlmPlugin extends Plugin {
  /** The model's answer, which should be JSON that fits `schema`. `system` says so too. */
  complete(request: {
    system: string;
    user: string;
    schema: object;
    maxTokens: number;
    signal: AbortSignal;
  }): Promise<string>;
}

/** A text that can be cited. */
export type SourceText = Pick<Document, 'text'> &
  Partial<
    Pick<
      Document,
      | 'id'
      | 'title'
      | 'url'
      | 'date'
      | 'source'
      | 'authors'
      | 'licence'
      | 'doi'
      | 'interview'
      | 'blocks'
    >
  >;

/** A `File` will do. Its name tells the format, and is the id of a file that is one document, if that id is free. */
export type LibraryFile = (Blob & { name: string }) | { name: string; bytes: Uint8Array };

interface Cancellable {
  signal?: AbortSignal;
}

export interface ReadOptions extends Cancellable {
  /** Called before each picture or scanned page of a file is read. */
  onPage?: (progress: { name: string; done: number; total: number }) => void;
}

interface TextOptions extends Cancellable {
  /** The text's headline, which may say who "he" is. */
  title?: string;
  /** When it was published, as `YYYY-MM-DD`, or its month or year alone. By default, today. */
  date?: string;
  /** Who made the claims, and so who "I" and "we" are. */
  speaker?: string;
}

export interface CheckOptions extends TextOptions {
  /** The text is one claim, to be tried as it stands. */
  oneClaim?: boolean;
  /** Where the text was published. That page is not its own evidence. */
  url?: string;
  /** The text's links, which are fetched and consulted first. */
  links?: Link[];
  /** If given, nothing else is consulted. */
  evidence?: (string | SourceText)[];
  /** The collections of the library to search. By default, all of it. */
  collections?: string[];
  /** `refresh` checks again. `off` neither reads nor keeps results. */
  cache?: 'use' | 'refresh' | 'off';
  onEvent?: (event: CheckEvent) => void;
  /** Is told the service that the check waits for, and `null` once it works on the device again. */
  onWaiting?: (service: string | null) => void;
}

export interface DeliberationOptions extends Cancellable {
  /** The day as of which it is read, as `YYYY-MM-DD`. By default, today. */
  date?: string;
  /** Where the text was published. That page is not its own evidence. */
  url?: string;
  /** The collections of the library to search. By default, all of it. */
  collections?: string[];
  /** Searched beside the sources, and not stored. */
  documents?: (string | SourceText)[];
  /** Nothing but `documents` is searched. */
  onlyDocuments?: boolean;
  /** The text around it on its page, by which copies of that page are known. */
  context?: string;
  /** Hides every name in what this call sends. */
  anonymize?: boolean;
  /** Another model at the LLM's provider, for the audit, the jury and the contradictions. */
  auditModel?: string;
  onEvent?: (event: DeliberationEvent) => void;
}

export interface DebateOptions extends DeliberationOptions {
  /** From 1 to 6. By default, 2. */
  rounds?: number;
  /** By default, the Empiricist and the Philosopher. */
  lenses?: Lens[];
  /** The debate waits for it after each round but the last. What it throws ends the debate. */
  onPause?: (pause: Pause) => 'continue' | 'finish' | void | Promise<'continue' | 'finish' | void>;
}

export interface Pause {
  round: number;
  coverage: Coverage;
  /** They are searched at once, for both sides. */
  add: (texts: (string | SourceText)[]) => Promise<void>;
}

export interface PanelOptions extends DeliberationOptions {
  /** By default, a router chooses. */
  experts?: Expert[];
}

export interface DraftOptions extends ReadOptions {
  /** The story's own sources. A string is a text, and a `URL` is fetched. */
  sources?: (string | SourceText | LibraryFile | URL)[];
  /** When it is to be printed, as `YYYY-MM-DD`. By default, today. */
  date?: string;
  /** Searches the library too: all of it, or these collections. */
  useLibrary?: boolean | string[];
  /** Searches this instance's other sources too, which are sent the draft's sentences. */
  useRemoteSources?: boolean;
  /** Agrees that the LLM is sent the draft and passages of its sources. By default, only one on this device is. */
  useLlm?: boolean;
  /** The story's last report. Only what has changed is checked again, and its rulings stay. */
  previous?: DraftReport;
  onEvent?: (event: DraftEvent) => void;
}

export type DraftEvent = Extract<JobEvent, { type: 'claims' | 'sentence' | 'notice' }>;

export type { ExportFormat };

type AnyReport = Report | DebateReport | PanelReport | DraftReport;

interface Exported {
  /** A Word file has `bytes`, and no `text`. */
  file: { name: string; media_type: string; text: string; bytes?: Uint8Array<ArrayBuffer> } | null;
  /** The titles of the private texts that it holds, or would hold, and the notes. */
  private_sources: string[];
}

export type CheckEvent = Extract<JobEvent, { type: 'claims' | 'nearest' | 'result' }>;
type LibraryEvent = Extract<JobEvent, { type: 'stored' | 'indexing' }>;

export interface Plumbline {
  /** Finds a text's claims, and checks each. A claim whose check fails is a result, not an error. */
  check(text: string, options?: CheckOptions): Promise<Report>;
  /** The claims that are worth checking, unchecked. It needs no model and no source. */
  findClaims(text: string, options?: TextOptions): Promise<Claim[]>;
  /** Whether the evidence, read as one source, says what the claim says. */
  audit(
    claim: string,
    evidence: (string | SourceText)[],
    options?: Cancellable & { quote?: string; date?: string },
  ): Promise<AuditResult>;
  /** Makes the file that readers are shown, from the results of `text` that an editor approved. */
  publish(
    text: string,
    approved: ClaimResult[],
    options?: Cancellable & { url?: string; title?: string },
  ): Promise<Published>;
  /** Checks every sentence against the story's own sources. One that cannot be read is in `warnings`. */
  draft(draft: string | LibraryFile, options?: DraftOptions): Promise<DraftReport>;
  /** Rules on a finding, or signs the story off. Returns a new report, and stores nothing. */
  desk(report: DraftReport, change: DeskAction, options?: Cancellable): Promise<DraftReport>;
  /** Argues a claim for and against. Without an LLM it only quotes, and names no winner. */
  debate(text: string, options?: DebateOptions): Promise<DebateReport>;
  /** Puts a question to experts. Without an LLM it only quotes. */
  panel(text: string, options?: PanelOptions): Promise<PanelReport>;
  /** How many LLM calls `debate` would make. It makes none. */
  estimateDebate(text: string, options?: DebateOptions): Promise<Estimate>;
  estimatePanel(text: string, options?: PanelOptions): Promise<Estimate>;
  /** The texts in a file, or at an address that the user gave. Nothing is stored. */
  read(
    source: LibraryFile | string,
    options?: ReadOptions,
  ): Promise<{ documents: (SourceText & { id: string; title: string })[]; problems: Failure[] }>;
  /** There is no `file` if it would hold private text, unless `includePrivate` is set. */
  export(
    reports: AnyReport | AnyReport[],
    format: ExportFormat,
    options?: Cancellable & {
      includePrivate?: boolean;
      pseudonyms?: boolean;
      withoutNotes?: boolean;
      /** The results of these reports that a person stands behind. ClaimReview takes no other. */
      approved?: ClaimResult[];
      /** Who publishes a ClaimReview, and where. */
      imprint?: { organisation?: string; url?: string };
      /** For `docx`: the Word file that the draft was read from. The comments go into a copy. */
      original?: LibraryFile;
    },
  ): Promise<Exported>;
  /** Audits a report, or a parsed JSON export, again from itself alone. */
  verify(report: unknown, options?: Cancellable): Promise<Verification>;
  readonly library: Library;
  readonly names: Names;
  readonly models: Models;
  /** Cancels what is running, and frees the memory. What was stored is kept. */
  close(): void;
}

export interface Library {
  /**
   * Returns when all is indexed. A text replaces the document that has its id. A file replaces only
   * its own earlier version. `date` is for the files, and for the texts that have none.
   */
  add(
    items: (string | SourceText | LibraryFile)[],
    options?: ReadOptions & {
      collection?: string;
      date?: string;
      onEvent?: (event: LibraryEvent) => void;
    },
  ): Promise<AddReport & { ids: string[] }>;
  list(
    options?: Cancellable & { collection?: string; offset?: number; limit?: number },
  ): Promise<Listing>;
  search(
    query: string,
    options?: Cancellable & { mode?: SearchMode; collections?: string[]; limit?: number },
  ): Promise<SearchHit[]>;
  /** Says when documents were published, or with `null` that nobody knows. Returns how many there are. */
  setDate(ids: string[], date: string | null, options?: Cancellable): Promise<number>;
  /** A file's name stands for all its documents. Returns how many the library held. */
  remove(ids: string[], options?: Cancellable): Promise<number>;
}

/** An interview in another language is not sent until a person has confirmed its names. */
interface Names {
  /**
   * The names found in the interview with this `id`, which a `confirm_names` remedy gives, or in
   * these `interviews`. By default, in all that wait.
   */
  review(
    options?: Cancellable & { id?: string; interviews?: (string | SourceText)[] },
  ): Promise<NameReview[]>;
  /** Confirms the names that `review` lists, with these changes. A string is a person's name. */
  confirm(
    id: string,
    options?: Cancellable & { add?: (string | AddedName)[]; remove?: string[] },
  ): Promise<void>;
}

interface ModelOptions extends Cancellable {
  /** Includes the name tagger, which an interview needs. */
  tagger?: boolean;
  /** Includes the models for other languages. By default, as this instance's option says. */
  otherLanguages?: boolean;
}

interface Models {
  /** The size of the models that a check needs and this device lacks. Ask before you check. */
  bytesToDownload(options?: ModelOptions): Promise<number>;
  /** Downloads and loads them now, and not at the first check. */
  prepare(options?: ModelOptions): Promise<void>;
}
