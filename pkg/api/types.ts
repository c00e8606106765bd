// The package's public face, described in `docs/api.md`. All of it is promised for good.
import type {
  AddReport,
  AuditResult,
  Claim,
  ClaimResult,
  Document,
  JobEvent,
  Link,
  Listing,
  LlmSettings,
  ModelProgress,
  Published,
  Report,
  SearchHit,
  SearchMode,
  SourceSettings,
} from '../core-types';

export type {
  AddReport,
  AuditResult,
  Citation,
  Claim,
  ClaimResult,
  Failure,
  FailureKind,
  Listing,
  LlmSettings,
  ModelProgress,
  Publication,
  Published,
  Report,
  SearchHit,
  SourceSettings,
  Verdict,
} from '../core-types';

export interface PlumblineOptions {
  /** Where to look for evidence. By default the library alone, and nothing remote. */
  sources?: Source[];
  llm?: LlmSettings | LlmPlugin;
  /** Where the library is kept: a folder on Node, and the name of a database in a browser. */
  library?: string;
  /** A mirror of the model hub, or on Node a folder, to use in place of the hub. */
  modelsFrom?: string;
  /** `false` saves the judge's download. It needs an `llm`, to decide in its place. */
  judge?: boolean;
  /** Local or private origins, such as `http://wiki.lan:8080`, whose links may be read. */
  allowedOrigins?: string[];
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
  Partial<Pick<Document, 'id' | 'title' | 'url' | 'date' | 'source' | 'authors' | 'licence'>>;

/** A `File` will do. Its name tells the format, and is the id of a file that is one document. */
export type LibraryFile = (Blob & { name: string }) | { name: string; bytes: Uint8Array };

export interface Cancellable {
  signal?: AbortSignal;
}

export interface TextOptions extends Cancellable {
  /** The text's headline, which may say who "he" is. */
  title?: string;
  /** When it was published, as `YYYY-MM-DD`. By default, today. */
  date?: string;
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
}

export type CheckEvent = Extract<JobEvent, { type: 'claims' | 'nearest' | 'result' }>;
export type LibraryEvent = Extract<JobEvent, { type: 'stored' | 'indexing' }>;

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
  readonly library: Library;
  readonly models: Models;
  /** Cancels what is running, and frees the memory. What was stored is kept. */
  close(): void;
}

export interface Library {
  /** Returns when all is indexed. An item replaces the document that has its id. */
  add(
    items: (string | SourceText | LibraryFile)[],
    options?: Cancellable & { collection?: string; onEvent?: (event: LibraryEvent) => void },
  ): Promise<AddReport & { ids: string[] }>;
  list(
    options?: Cancellable & { collection?: string; offset?: number; limit?: number },
  ): Promise<Listing>;
  search(
    query: string,
    options?: Cancellable & { mode?: SearchMode; collections?: string[]; limit?: number },
  ): Promise<SearchHit[]>;
  /** Returns how many of them the library held. */
  remove(ids: string[], options?: Cancellable): Promise<number>;
}

export interface Models {
  /** The size of the models that a check needs and this device lacks. Ask before you check. */
  bytesToDownload(options?: Cancellable): Promise<number>;
  /** Downloads and loads them now, and not at the first check. */
  prepare(options?: Cancellable): Promise<void>;
}
