import type { Claim, Failure, JobEvent } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import type { ListedClaim } from '../../shared/protocol';
import { Check, failPending, pending, update } from '../check';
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
      if (isDue) listed.claim = pending(listed.claim);
    }
    this.onChange();
    try {
      await (this.isSplit ? this.checkRest(scan, signal) : this.checkAll(scan, signal));
    } catch (error) {
      if (signal.aborted) return;
      if (this.isSplit) failPending(this.due, toFailure(error));
      else this.failure = toFailure(error);
    }
    this.onChange();
  }

  pause(): void {
    this.running?.abort();
    for (const { claim } of this.due) if (claim.state === 'pending') claim.isPaused = true;
  }

  drop(ids: string[]): void {
    this.claims = this.claims.filter(({ id }) => !ids.includes(id));
    if (this.isSplit && this.due.length === 0) this.running?.abort();
  }

  private get own(): ListedClaim[] {
    return this.claims.filter((listed) => !this.alone.has(listed));
  }

  private get due(): ListedClaim[] {
    return this.own.filter(({ claim }) => claim.state === 'pending');
  }

  private async checkAll(scan: ScanPlace, signal: AbortSignal): Promise<void> {
    const { text = '', context, collections } = this.origin;
    let found: ListedClaim[] = [];
    const take = (event: JobEvent): void => {
      if (event.type === 'claims') found = this.list(event.claims);
      else update(event, found.map((listed) => (this.alone.has(listed) ? undefined : listed)));
    };
    await this.ask({ ...context, text, collections, scan }, take, signal);
    this.isSplit = true;
  }

  /** One by one, so that no finished claim is paid for twice. */
  private async checkRest(scan: ScanPlace, signal: AbortSignal): Promise<void> {
    const tried = new Set<ListedClaim>();
    for (;;) {
      const due = this.due.filter((listed) => !tried.has(listed));
      const next = due.find(({ claim }) => claim.end > this.viewStart) ?? due[0];
      if (!next) return;
      tried.add(next);
      const request = { ...(await this.requestFor(next)), scan, cache: undefined };
      await this.ask(request, (event) => this.alone.has(next) || update(event, [next]), signal);
    }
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
