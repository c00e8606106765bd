import type { CheckRequest, Claim, Failure, JobEvent } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { unreadLanguage } from '../../../pkg/views/remedies';
import type { ListedClaim } from '../../shared/protocol';
import { Check, failPending, hold, isRunning, isUnfinished, pending, update } from '../check';
import type { PartJob, ScanPlace } from './part-job';

/** The claims of one part of a page. Each can be checked again by itself, as a selection's can. */
export class PartClaims extends Check implements PartJob {
  failure?: Failure;
  /** Where the screen begins in this part. */
  viewStart = 0;
  private running?: AbortController;

  get isReading(): boolean {
    return !this.isSplit && !this.failure;
  }

  /** Checks whatever has no verdict, or with `isAfresh` everything. */
  async resume(scan: ScanPlace, isAfresh = false): Promise<void> {
    this.running?.abort();
    this.running = new AbortController();
    const signal = AbortSignal.any([this.running.signal, this.lifetime.signal]);
    this.failure = undefined;
    for (const listed of this.own) {
      const isDue = isAfresh || ['pending', 'failed'].includes(listed.claim.state);
      if (isDue || unreadLanguage(listed.claim)) listed.claim = pending(listed.claim);
    }
    // These keep the words, the date and the evidence that the user gave them.
    for (const listed of this.claims) {
      if (
        this.alone.has(listed) &&
        (isAfresh || isUnfinished(listed) || unreadLanguage(listed.claim))
      )
        void this.recheck(listed, {});
    }
    this.onChange();
    try {
      await (this.isSplit ? this.checkRest(scan, signal) : this.checkAll(scan, signal));
    } catch (error) {
      if (signal.aborted) return;
      const failure = toFailure(error);
      // Nobody asked, so a page is not covered with failures that the panel can name once.
      const isForPanel = !this.isSplit || (scan.automatic && failure.kind === 'settings');
      if (isForPanel) {
        this.failure = failure;
        this.pause();
      } else failPending(this.due, failure);
    }
    this.onChange();
  }

  override pause(): void {
    this.running?.abort();
    this.due.forEach(hold);
  }

  drop(ids: string[]): void {
    this.claims = this.claims.filter(({ id }) => !ids.includes(id));
    if (this.isSplit && this.due.length === 0) this.running?.abort();
  }

  private get own(): ListedClaim[] {
    return this.claims.filter((listed) => !this.alone.has(listed));
  }

  private get due(): ListedClaim[] {
    return this.own.filter(isRunning);
  }

  private async checkAll(scan: ScanPlace, signal: AbortSignal): Promise<void> {
    const { text = '', context, collections } = this.origin;
    let found: ListedClaim[] = [];
    const take = (event: JobEvent): void => {
      if (event.type === 'claims') found = this.list(event.claims);
      else this.take(event, found);
    };
    await this.ask({ ...context, text, collections, scan }, take, signal);
    this.isSplit = true;
  }

  /** Sentence by sentence, so that what is finished is not paid for twice. */
  private async checkRest(scan: ScanPlace, signal: AbortSignal): Promise<void> {
    const { text = '', context, collections } = this.origin;
    const sentences = await (await this.core()).run('rate_sentences', text, { signal });
    for (let due = this.due; due[0] && !signal.aborted; due = this.due) {
      const next = due.find(({ claim }) => claim.end > this.viewStart) ?? due[0];
      const { start, end } = sentences.find(({ end }) => end > next.claim.start) ?? next.claim;
      const request: CheckRequest = {
        ...context,
        text: text.slice(start, end),
        before: (context?.before ?? '') + text.slice(0, start),
        after: text.slice(end),
        links: context?.links
          ?.filter((link) => link.start >= start && link.start <= end)
          .map((link) => ({ ...link, start: link.start - start })),
        collections,
        scan,
      };
      const asked = due.filter(({ claim }) => claim.start >= start && claim.start < end);
      let found: (ListedClaim | undefined)[] = [];
      const take = (event: JobEvent): void => {
        if (event.type !== 'claims') return this.take(event, found);
        const unmatched = new Set(asked);
        found = event.claims.map((piece) => {
          const same = [...unmatched].find(
            ({ claim }) => claim.start === start + piece.start && claim.end === start + piece.end,
          );
          return same && unmatched.delete(same) ? same : undefined;
        });
      };
      await this.ask(request, take, signal);
      // Read by itself, a sentence may not give the same claims. Those can still be checked singly.
      for (const listed of [next, ...asked]) if (!this.alone.has(listed)) hold(listed);
    }
  }

  private take(event: JobEvent, found: (ListedClaim | undefined)[]): void {
    update(
      event,
      found.map((listed) => (listed && this.alone.has(listed) ? undefined : listed)),
    );
  }

  private list(claims: Claim[]): ListedClaim[] {
    const { url: page, context, collections = [] } = this.origin;
    const terms = { date: context?.date, collections };
    this.isSplit = true;
    return (this.claims = claims.map((claim) => {
      return { id: crypto.randomUUID(), terms, page, claim: pending(claim) };
    }));
  }
}
