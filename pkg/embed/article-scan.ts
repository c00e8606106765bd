// Joins the page's scanner to the engine: what is read is checked, and what is checked is marked.
import type { Session } from '../api/session';
import type { CheckRequest, ClaimResult, Failure, JobEvent } from '../core-types';
import { toFailure } from '../failure';
import type { Marker } from '../page/marker';
import { type ArticlePart, Scanner } from '../page/scanner';
import type { MarkedClaim } from '../page/states';
import { badgeState, type ClaimState, whilePending } from '../views/claim-state';
import { forReaders } from './for-readers';

export interface ScanListener {
  onChange(): void;
  onResult(result: ClaimResult): void;
  onDone(): void;
  onFailure(failure: Failure): void;
}

const PART_BREAK = '\n\n';

export class ArticleScan {
  readonly claims = new Map<string, { part: ArticlePart; claim: ClaimState }>();
  /** The article is longer than the scanner reads. */
  isCut = false;
  private parts: ArticlePart[] = [];
  private readonly gone = new Set<string>();
  private readonly jobs = new Set<{ ids: string[]; life: AbortController }>();
  private readonly scanner: Scanner;
  private article = newArticle();

  constructor(
    private readonly session: Session,
    marker: Marker,
    private readonly options: { root?: () => Element | undefined; followsLinks: boolean },
    private readonly listener: ScanListener,
  ) {
    this.scanner = new Scanner(
      marker,
      {
        onPart: (part) => void this.checkPart(part),
        // It only changes the order, so a failure costs nothing.
        onView: (view) =>
          void session.run('look_at', { page: this.article.page, ...view }).catch(() => undefined),
        onGone: (ids) => {
          for (const id of ids) {
            this.gone.add(id);
            this.claims.delete(id);
          }
          listener.onChange();
        },
        onRead: ({ isCut }) => {
          this.isCut = isCut;
          listener.onChange();
        },
        onNewArticle: () => {
          this.article.jobs.abort();
          [this.article, this.parts] = [newArticle(), []];
          this.claims.clear();
          listener.onChange();
        },
      },
      { root: options.root },
    );
  }

  get isBusy(): boolean {
    return this.article.running > 0;
  }

  get hasText(): boolean {
    return this.parts.length > 0;
  }

  /** The article as one text, with these results' spans moved into it. */
  asOneText(results: ClaimResult[]): { text: string; title?: string; claims: ClaimResult[] } {
    const offsets = new Map<ArticlePart, number>();
    let text = '';
    for (const part of this.parts) {
      if (text) text += PART_BREAK;
      offsets.set(part, text.length);
      text += part.text;
    }
    const claims = [...this.claims.values()].flatMap(({ part, claim }) => {
      if (claim.state === 'pending' || !results.includes(claim)) return [];
      const offset = offsets.get(part) ?? 0;
      return [{ ...claim, start: claim.start + offset, end: claim.end + offset }];
    });
    return { text, title: this.parts[0]?.title, claims };
  }

  async checkAgain(id: string): Promise<void> {
    const entry = this.claims.get(id);
    if (!entry) return;
    const { part } = entry;
    const { text, start, end } = entry.claim;
    const request = this.requestFor(part);
    const links = request.links
      ?.filter((link) => link.start >= start && link.start < end)
      .map(({ url }) => ({ url, start: 0 }));
    this.update(part, [[id, { text, start, end, state: 'pending', nearest: [] }]]);
    const again: CheckRequest = {
      ...{ ...request, text, links, one_claim: true, cache: 'refresh' },
      // Without the rest of its page, a copy of the article would pass for evidence.
      before: part.before + part.text.slice(0, start),
      after: part.text.slice(end),
    };
    await this.run(again, [id], (event) =>
      this.take(
        part,
        id,
        event.type === 'result' ? { ...event, result: { ...event.result, start, end } } : event,
      ),
    );
  }

  /** Cancels the job that a claim waits for. What that job has not finished can be checked later. */
  cancel(id: string): void {
    [...this.jobs].findLast(({ ids }) => ids.includes(id))?.life.abort();
  }

  stop(): void {
    this.article.jobs.abort();
    this.scanner.stop();
  }

  private async checkPart(part: ArticlePart): Promise<void> {
    this.parts.push(part);
    const { page } = this.article;
    const ids: string[] = [];
    const idOf = (index: number): string => (ids[index] ??= `${page}-${part.part}-${index}`);
    await this.run({ ...this.requestFor(part), scan: { page, part: part.part } }, ids, (event) => {
      if (event.type === 'claims') {
        const pending = event.claims.map((claim, index): [string, ClaimState] => [
          idOf(index),
          { ...claim, state: 'pending', nearest: [] },
        ]);
        this.update(part, pending);
      } else if ('index' in event) this.take(part, idOf(event.index), event);
      else if (event.type === 'waiting') for (const id of ids) this.take(part, id, event);
    });
  }

  private take(part: ArticlePart, id: string, event: JobEvent): void {
    const claim = this.claims.get(id)?.claim;
    if (event.type === 'result') this.update(part, [[id, event.result]]);
    else if (claim?.state === 'pending') this.update(part, [[id, whilePending(claim, event)]]);
  }

  /** If the job fails, so do those of `ids` that it left pending. */
  private async run(
    request: CheckRequest,
    ids: string[],
    onEvent: (event: JobEvent) => void,
  ): Promise<void> {
    const { article } = this;
    const job = { ids, life: new AbortController() };
    const signal = AbortSignal.any([article.jobs.signal, job.life.signal]);
    this.jobs.add(job);
    article.running++;
    this.listener.onChange();
    const failure = await this.session
      .run('check', request, { onEvent, signal })
      .then(() => undefined, toFailure);
    article.running--;
    this.jobs.delete(job);
    if (article.jobs.signal.aborted) return;
    for (const id of ids) {
      const entry = this.claims.get(id);
      if (!failure || entry?.claim.state !== 'pending') continue;
      const { text, start, end } = entry.claim;
      const claim: ClaimState = signal.aborted
        ? { ...entry.claim, isPaused: true }
        : { text, start, end, state: 'failed', failure };
      this.update(entry.part, [[id, claim]]);
    }
    this.listener.onChange();
    if (failure && !signal.aborted) this.listener.onFailure(failure);
    else if (!this.isBusy) this.listener.onDone();
  }

  private requestFor({ text, before, title, date, links }: ArticlePart): CheckRequest {
    const followed = this.options.followsLinks ? links : undefined;
    return { text, before, title, date, links: followed, url: pageUrl() };
  }

  private update(part: ArticlePart, changes: [string, ClaimState][]): void {
    const current = changes.filter(([id]) => !this.gone.has(id));
    for (const [id, claim] of current) this.claims.set(id, { part, claim });
    this.scanner.show(part.part, current.map(markOf));
    this.listener.onChange();
    for (const [, claim] of current) if (claim.state !== 'pending') this.listener.onResult(claim);
  }
}

function newArticle(): { page: string; jobs: AbortController; running: number } {
  return { page: Math.random().toString(36).slice(2), jobs: new AbortController(), running: 0 };
}

/** Without the query of a preview's address, which may hold a token, unless the page names it. */
export function pageUrl(): string | undefined {
  const canonical = document.querySelector<HTMLLinkElement>('link[rel="canonical"]')?.href;
  return [canonical, location.origin + location.pathname].find((url) => url?.startsWith('http'));
}

function markOf([id, state]: [string, ClaimState]): MarkedClaim {
  const claim = forReaders(state);
  const finding = claim.state === 'checked' ? claim : undefined;
  const cited = finding?.citations.find(({ status }) => status === 'supported');
  return {
    id,
    start: claim.start,
    end: claim.end,
    state: badgeState(claim),
    source: finding?.verdict === 'UNCERTAIN' ? undefined : cited?.source,
    sourcing: finding?.sourcing,
    quiet: finding?.doubt === 'nothing_found' || claim.state === 'not_checkable',
  };
}
