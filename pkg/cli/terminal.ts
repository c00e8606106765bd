// Progress and errors, which go to standard error.
import type { Failure, JobEvent, ModelProgress, Remedy } from '../core-types';

const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** Words from a source must not steer the terminal. */
export function printable(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '');
}

/** The engine knows no option's name. */
export const NEXT_STEPS: Partial<Record<Remedy['type'], string>> = {
  add_languages: 'Run it with --other-languages, which downloads the models, or with an LLM.',
  confirm_names:
    'See its names with "plumbline names review FILE", or "plumbline names review --library DIR". Then run "plumbline names confirm".',
};

export function describe({ message, next_step, remedy }: Failure): string {
  return `${message} ${(remedy && NEXT_STEPS[remedy.type]) ?? next_step}`;
}

/** Prints the failure, and makes the command end with exit code 1. */
export function reportFailure(failure: Failure): void {
  clearProgress();
  console.error(`plumbline: ${printable(describe(failure))}`);
  markFailed();
}

/** A job went on without something. Only a result that could not be kept counts as a failure. */
export function reportNotice(event: JobEvent): void {
  showWait(event);
  if (event.type !== 'notice') return;
  if (event.failure.kind === 'storage') return reportFailure(event.failure);
  clearProgress();
  console.error(`plumbline: ${printable(describe(event.failure))}`);
}

const NOTABLE_WAIT_MS = 10_000;
let waitTimer: NodeJS.Timeout | undefined;

/** Most waits are over too soon to be worth a line. */
export function showWait(event: JobEvent): void {
  if (event.type !== 'waiting') return;
  const service = event.on;
  clearTimeout(waitTimer);
  if (service === null) return;
  waitTimer = setTimeout(() => {
    clearProgress();
    console.error(`Waiting for ${printable(service)}… Ctrl-C stops it.`);
  }, NOTABLE_WAIT_MS).unref();
}

export function markFailed(): void {
  process.exitCode = EXIT_FAILED;
}

const lastTenth = new Map<string, number>();

/** One line that a terminal redraws. A log gets a line for each tenth. */
export function showProgress(label: string, done: number, total: number, unit = ''): void {
  const line = `${label}: ${done} of ${total}${unit}`;
  if (process.stderr.isTTY) return void process.stderr.write(`\r\x1b[K${line}`);
  const tenth = Math.floor((10 * done) / total);
  if (lastTenth.get(label) !== tenth) console.error(line);
  lastTenth.set(label, tenth);
}

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
}

export function showModelProgress({ role, stage, done, total }: ModelProgress): void {
  if (stage === 'ready') return clearProgress();
  const label = `${stage === 'downloading' ? 'Downloading' : 'Preparing'} the ${role.replace('_', ' ')}`;
  showProgress(label, Math.round(done / 1e6), Math.round(total / 1e6), ' MB');
}

export function showScanProgress(done: number, total: number): void {
  if (total > 1) showProgress('Reading the scan', done, total, ' pages');
}

export function showLibraryProgress(event: JobEvent): void {
  if (event.type === 'indexing' && event.total > 0)
    showProgress('Indexing', event.done, event.total, ' passages');
  if (event.type === 'stored' && event.done < event.total)
    showProgress('Storing', event.done, event.total, ' documents');
}

export const READING_NAMES = {
  onEvent(event: JobEvent): void {
    if (event.type === 'indexing') showProgress('Finding names', event.done, event.total, ' parts');
  },
};

export function printJson(value: unknown): void {
  clearProgress();
  console.log(JSON.stringify(value));
}
