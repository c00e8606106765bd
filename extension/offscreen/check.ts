import type { CheckRequest, Claim, Document, Failure, JobEvent, Link } from '../../pkg/core-types';
import { fail, PlumblineError, toFailure } from '../../pkg/failure';
import type { Core } from '../../pkg/runtime/core';
import type { OnPage } from '../../pkg/runtime/readers';
import { type Terms, whilePending } from '../../pkg/views/claim-state';
import { keeping } from '../shared/preferences';
import {
  type Against,
  type Change,
  HELD_PREFIX,
  type ListedClaim,
  type NewCheck,
} from '../shared/protocol';
import { Consent } from './consent';

// Until the claims are known the selection stands in for them, and it can be of any size.
const PREVIEW_LENGTH = 400;
// A longer paste is treated as a page: only check-worthy claims count, under the cap for a page.
const LONGEST_SHORT_PASTE = 2000;

/** One selection and the state of its claims. It is kept in memory only. */
export class Check {
  claims: ListedClaim[] = [];
  readonly consent: Consent;
  protected isSplit = false;
  /** Claims that the user has had checked again, one by one. */
  protected readonly alone = new WeakSet<ListedClaim>();
  /** What the user chose to check a claim against, by the claim's id. */
  private readonly evidence = new Map<string, Document[]>();
  /** The files that are being read for a claim. */
  private readonly readings = new Map<ListedClaim, AbortController>();
  private readonly uploads = new Map<string, Blob[]>();
  /** What cancels the first run, and each run of a claim by itself. */
  private firstJob = new AbortController();
  private readonly ownJobs = new WeakMap<ListedClaim, AbortController>();
  protected readonly lifetime = new AbortController();

  constructor(
    readonly origin: NewCheck,
    protected readonly core: () => Promise<Core>,
    protected readonly onChange: () => void,
  ) {
    this.consent = new Consent(origin, onChange);
  }

  async run(): Promise<void> {
    const { id, text, url: page, context, collections = [], isPasted, failure } = this.origin;
    const terms: Terms = { date: context?.date, collections };
    const end = text?.length ?? 0;
    const whole = { text: text?.slice(0, PREVIEW_LENGTH) ?? '', start: 0, end };
    const placeholder = { id, terms, page, isCut: end > PREVIEW_LENGTH, claim: pending(whole) };
    this.claims = [placeholder];
    this.onChange();
    let firstRun = this.claims;
    const { signal } = (this.firstJob = new AbortController());
    try {
      if (failure) throw new PlumblineError(failure);
      if (text === undefined) throw nothingRead();
      const scan = isPasted && end > LONGEST_SHORT_PASTE ? { page: id, part: 0 } : undefined;
      const take = (event: JobEvent): void => {
        if (event.type !== 'claims') return update(event, firstRun);
        if (event.claims.length === 0) return;
        // The first keeps the selection's id, so that an open card stays open.
        firstRun = event.claims.map((claim, index) => {
          return { id: index === 0 ? id : crypto.randomUUID(), terms, page, claim: pending(claim) };
        });
        this.claims = firstRun;
        this.isSplit = true;
      };
      await this.ask({ ...context, text, collections, scan }, take, signal);
      const reason = 'The text holds no statement that can be checked.';
      if (!this.isSplit) placeholder.claim = { ...whole, state: 'not_checkable', reason };
    } catch (error) {
      if (!signal.aborted) failPending(firstRun, toFailure(error));
    }
    this.onChange();
  }

  /**
   * Starts one claim again, and the others keep their results. If what it is to be checked against
   * cannot be read, this rejects and the claim keeps its result too.
   */
  async recheck(listed: ListedClaim, change: Change, onPage?: OnPage): Promise<void> {
    if (change.text?.trim() === '') {
      throw fail('input', 'The claim is empty.', 'Type the words that are to be checked.');
    }
    const documents = change.against && (await this.read(listed, change.against, onPage));
    if (isRunning(listed)) return;
    const isRetry = Object.keys(change).length === 0 && isUnfinished(listed);
    if (listed.isCut || (isRetry && !this.isSplit)) return void this.run();
    this.isSplit = true;
    if (documents) this.evidence.set(listed.id, documents);
    if (documents === null) this.evidence.delete(listed.id);
    const original = listed.terms.editedFrom ?? listed.claim.text;
    const text = change.text?.trim() ?? listed.claim.text;
    listed.terms = {
      date: change.date ?? listed.terms.date,
      collections: change.collections ?? listed.terms.collections,
      against: nameOf(this.evidence.get(listed.id)),
      editedFrom: text === original ? undefined : original,
    };
    listed.claim = pending({ ...listed.claim, text });
    listed.notice = undefined;
    this.alone.add(listed);
    this.onChange();
    const job = new AbortController();
    this.ownJobs.set(listed, job);
    this.checkAlone(listed, job.signal).catch((error: unknown) => {
      if (job.signal.aborted) return;
      failPending([listed], toFailure(error));
      this.onChange();
    });
  }

  /** Cancels the job that a claim waits for. What that job has not finished can be checked later. */
  stop(listed: ListedClaim): void {
    this.readings.get(listed)?.abort();
    if (!isRunning(listed)) return;
    if (this.alone.has(listed)) {
      this.ownJobs.get(listed)?.abort();
      hold(listed);
    } else this.pause();
    this.onChange();
  }

  /** Cancels the job that the claims share. */
  pause(): void {
    this.firstJob.abort();
    for (const listed of this.claims) if (!this.alone.has(listed)) hold(listed);
  }

  /** As much of the page as is known, by which its copies are known too. */
  get pageText(): string {
    const { text = '', context } = this.origin;
    return (context?.before ?? '') + text + (context?.after ?? '');
  }

  async receive(upload: string, base64: string): Promise<void> {
    const piece = await (await fetch(`data:;base64,${base64}`)).blob();
    this.uploads.set(upload, [...(this.uploads.get(upload) ?? []), piece]);
  }

  heldDocument(id: string): Document | undefined {
    if (!id.startsWith(HELD_PREFIX)) return undefined;
    return [...this.evidence.values()].flat().find((document) => document.id === id);
  }

  cancel(): void {
    this.lifetime.abort();
  }

  private async read(listed: ListedClaim, against: Against, onPage?: OnPage): Promise<Document[]> {
    const core = await this.core();
    const { signal } = this.lifetime;
    if ('url' in against) return [await core.run('read_url', against.url, { signal })];
    const pieces = this.uploads.get(against.upload);
    this.uploads.delete(against.upload);
    const bytes = new Uint8Array(await new Blob(pieces).arrayBuffer());
    const reading = new AbortController();
    this.readings.set(listed, reading);
    const job = { signal: AbortSignal.any([signal, reading.signal]), onPage };
    const { documents, problems } = await core
      .readFile({ ...against.file, bytes }, job)
      .finally(() => this.readings.get(listed) === reading && this.readings.delete(listed));
    if (documents.length === 0 && problems[0]) throw new PlumblineError(problems[0]);
    return documents.map((document) => ({ ...document, id: HELD_PREFIX + crypto.randomUUID() }));
  }

  private async checkAlone(listed: ListedClaim, signal: AbortSignal): Promise<void> {
    const { text: selection = '', context } = this.origin;
    const { text, start, end } = listed.claim;
    const evidence = this.evidence.get(listed.id);
    const request: CheckRequest = {
      text,
      one_claim: true,
      title: context?.title,
      before: (context?.before ?? '') + selection.slice(0, start),
      after: selection.slice(end) + (context?.after ?? ''),
      links: await this.linksOf(listed.claim),
      date: listed.terms.date,
      collections: listed.terms.collections,
      evidence,
      // Quotes from a file or a signed-in tab are not for the disk.
      cache: evidence ? 'off' : 'refresh',
    };
    await this.ask(request, (event) => update(event, [listed]), signal);
  }

  /** The links of a claim's sentence, placed for a request that holds the claim alone. */
  private async linksOf({ start, end }: Claim): Promise<Link[]> {
    const { text, context } = this.origin;
    if (!text || !context?.links?.length) return [];
    const sentences = await (await this.core()).run('rate_sentences', text);
    const sentence = sentences.find((sentence) => sentence.end > start) ?? { start, end };
    return context.links
      .filter((link) => link.start >= sentence.start && link.start <= Math.max(sentence.end, end))
      .map(({ url }) => ({ url, start: 0 }));
  }

  protected async ask(
    request: CheckRequest,
    take: (event: JobEvent) => void,
    job: AbortSignal,
  ): Promise<void> {
    const signal = AbortSignal.any([job, this.lifetime.signal]);
    const onEvent = (event: JobEvent): void => {
      take(event);
      this.onChange();
    };
    const core = await this.core();
    await this.consent.require(core);
    const { url, isPrivate } = this.origin;
    const input = { ...request, url, urgent: !request.scan, ...(await keeping(isPrivate)) };
    await core.run('check', input, { onEvent, signal });
  }
}

export function isRunning({ claim }: ListedClaim): boolean {
  return claim.state === 'pending' && !claim.isPaused;
}

/** It was cancelled, or has failed. */
export function isUnfinished(listed: ListedClaim): boolean {
  return ['pending', 'failed'].includes(listed.claim.state) && !isRunning(listed);
}

export function hold({ claim }: ListedClaim): void {
  if (claim.state === 'pending') claim.isPaused = true;
}

export function pending({ text, start, end }: Claim): ListedClaim['claim'] {
  return { text, start, end, state: 'pending', nearest: [] };
}

function nameOf(documents: Document[] = []): string | undefined {
  const [first] = documents;
  if (!first) return undefined;
  return documents.length > 1 ? `${documents.length} documents` : `“${first.title}”`;
}

export function update(event: JobEvent, claims: (ListedClaim | undefined)[]): void {
  if (event.type === 'notice') for (const told of claims) if (told) told.notice = event.failure;
  if (event.type === 'waiting')
    for (const told of claims)
      if (told?.claim.state === 'pending') told.claim = whilePending(told.claim, event);
  const listed = 'index' in event && claims[event.index];
  if (!listed) return;
  const { claim } = listed;
  // A claim that is tried again comes back with a span in its own text, not in the selection.
  if (event.type === 'result')
    listed.claim = { ...event.result, start: claim.start, end: claim.end };
  else if (claim.state === 'pending') listed.claim = whilePending(claim, event);
}

export function failPending(claims: ListedClaim[], failure: Failure): void {
  for (const listed of claims) {
    const { text, start, end, state } = listed.claim;
    if (state === 'pending') listed.claim = { text, start, end, state: 'failed', failure };
  }
}

function nothingRead(): Error {
  return fail(
    'input',
    'No selected text was found on this page.',
    'Select a sentence first. In a PDF, right-click the selection and choose “Check claim”.',
  );
}
