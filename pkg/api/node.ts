// The package's entry on Node. Its declarations serve browsers too.
import { resolve } from 'node:path';
import { nodeCore } from '../runtime/node';
import { plumblineOf } from './plumbline';
import { type OpenCore, Session } from './session';
import type { Plumbline, PlumblineOptions } from './types';

export { PlumblineError } from '../failure';
export type {
  Citation,
  Claim,
  ClaimResult,
  DebateReport,
  DeliberationEvent,
  DeskAction,
  DraftFinding,
  DraftReport,
  DraftSentence,
  Estimate,
  Expert,
  Failure,
  FailureKind,
  Lens,
  LlmSettings,
  ModelProgress,
  PanelReport,
  Publication,
  Published,
  Report,
  SourceSettings,
  Verdict,
} from '../core-types';
export type {
  CheckEvent,
  CheckOptions,
  DebateOptions,
  DraftEvent,
  DraftOptions,
  ExportFormat,
  LibraryFile,
  LlmPlugin,
  PanelOptions,
  Pause,
  Plumbline,
  PlumblineOptions,
  Source,
  SourcePlugin,
  SourceText,
} from './types';

const openOnNode: OpenCore = ({ library, ...options }) =>
  nodeCore({ ...options, library: library && resolve(library) });

/** Nothing is loaded or sent until the first call. */
export function createPlumbline(options: PlumblineOptions = {}): Plumbline {
  return plumblineOf(new Session(openOnNode, options));
}
