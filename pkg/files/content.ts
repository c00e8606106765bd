import type { Document, Failure } from '../core-types';
import { fail, type PlumblineError } from '../failure';

/** What a reader finds in a file that is one document. */
export type Content = Partial<Document> & { text: string };

export interface FileContent {
  content: Content;
  problems: Failure[];
}

export interface ReadResult {
  documents: Document[];
  /** Rows and pages that were left out or read only in part, each with its cause. */
  problems: Failure[];
}

export const MEGABYTE = 1_000_000;

/** Without its folder, the e-mail that it is attached to, and its ending. */
export const titleFromName = (name: string): string =>
  name.replace(/^.*(?:[\\/]|\.eml:)(?=.)|\.\w+$/gi, '');

export function problem(message: string, nextStep: string): Failure {
  return fail('input', message, nextStep).failure;
}

export function tooLarge(name: string, cause: string): PlumblineError {
  return fail('input', `${name} is too large: ${cause}.`, 'Split it into smaller files.');
}

export function tooDeep(name: string, limit?: number): PlumblineError {
  const depth = limit ? `more than ${limit} levels deep` : 'too deeply';
  return fail('input', `${name} is nested ${depth}.`, 'Save it as plain text or PDF.');
}

/** A JavaScript string holds little more. */
const MAX_FILE_BYTES = 500 * MEGABYTE;

/** For a caller that knows a file's size before it has loaded it. */
export function refuseOversized(name: string, size: number, limit = MAX_FILE_BYTES): void {
  if (size > limit)
    throw tooLarge(
      name,
      `it has ${Math.ceil(size / MEGABYTE)} MB, and the limit is ${limit / MEGABYTE} MB`,
    );
}

export function damaged(name: string, kind: string, error: unknown): PlumblineError {
  const cause = (error instanceof Error ? error.message : String(error)).replace(/\.$/, '');
  return fail(
    'input',
    `${name} is a damaged ${kind} file (${cause}).`,
    'Download or save it again.',
  );
}

export function encrypted(name: string): PlumblineError {
  return fail(
    'input',
    `${name} is encrypted.`,
    'Open it with its password and save a copy without one.',
  );
}

export function stopIfCancelled(name: string, signal: AbortSignal | undefined): void {
  if (signal?.aborted)
    throw fail('cancelled', `Reading ${name} was cancelled.`, 'Add it again to read it.');
}
