import type { ArticlePart } from '../../../pkg/page/scanner';
import type { Core } from '../../../pkg/runtime/core';
import type { NewScan, PartMarks, ScanJob } from '../../shared/scanning';
import type { EngineHost } from '../engine-host';
import { linkMarkOf, scanMarkOf } from '../marks';
import { PartClaims } from './part-claims';
import type { PartJob, ScanPlace } from './part-job';
import { PartLinks } from './part-links';

// The scanner stops before this, but it lives in the page's process.
const MOST_CHARACTERS = 600_000;
const MOST_PARTS = 1000;

export interface Part {
  source: ArticlePart;
  claims?: PartClaims;
  links?: PartLinks;
  /** The marks that the page was last sent, as JSON. */
  sent?: string;
}

/** One view of one page. It is kept in memory only, and ends when the page is left. */
export class Scan {
  /** Random, and told only to its tab's content script. */
  readonly id = crypto.randomUUID();
  readonly parts = new Map<number, Part>();
  /** What has been asked for, and whether it goes on. */
  readonly jobs = new Map<ScanJob, 'running' | 'paused'>();
  isAutomatic: boolean;
  isRead = false;
  isCut = false;
  onMarks?: (marks: PartMarks) => void;
  private readonly core = (): Promise<Core> => this.host.configuredCore();
  private characters = 0;
  private view?: { part: number; start: number; end: number };
  private readonly lifetime = new AbortController();
  readonly ended = new Promise((resolve) => (this.lifetime.signal.onabort = resolve));

  constructor(
    readonly origin: NewScan & { collections?: string[] },
    private readonly host: EngineHost,
    private readonly onChange: () => void,
  ) {
    this.isAutomatic = origin.isAutomatic;
  }

  /** Starts a job, or takes up what it left undone. */
  resume(job: ScanJob, isAfresh = false): void {
    this.jobs.set(job, 'running');
    if (this.view) this.lookAt(this.view);
    for (const part of this.parts.values()) this.start(part, job, isAfresh);
    this.onChange();
  }

  /** The user asks, so all is checked, with all that her settings now allow. */
  ask(job: ScanJob): void {
    if (job === 'claims') this.isAutomatic = false;
    this.resume(job, true);
  }

  pause(job: ScanJob): void {
    if (!this.jobs.has(job)) return;
    this.jobs.set(job, 'paused');
    for (const part of this.parts.values()) {
      part[job]?.pause();
      this.mark(part);
    }
    this.onChange();
  }

  /** The page has no say in how it is checked, so only these fields are taken from it. */
  add({ part: number, text, before, title, date, links }: ArticlePart): void {
    if (this.parts.has(number)) return;
    this.characters += text.length;
    if (this.characters > MOST_CHARACTERS || this.parts.size >= MOST_PARTS) this.isCut = true;
    else {
      const part: Part = { source: { part: number, text, before, title, date, links } };
      this.parts.set(number, part);
      for (const [job, state] of this.jobs) if (state === 'running') this.start(part, job);
    }
    this.onChange();
  }

  noteRead(isCut: boolean): void {
    this.isRead = true;
    this.isCut ||= isCut;
    this.onChange();
  }

  lookAt({ part, start, end }: NonNullable<Scan['view']>): void {
    this.view = { part, start, end };
    const claims = this.parts.get(part)?.claims;
    if (claims) claims.viewStart = start;
    this.core()
      .then((core) => core.run('look_at', { page: this.id, part, start, end }))
      // It only changes the order, and the check itself reports what is wrong.
      .catch(() => undefined);
  }

  drop(ids: string[]): void {
    for (const job of this.partJobs()) job.drop(ids);
    this.onChange();
  }

  end(): void {
    for (const job of this.partJobs()) job.cancel();
    this.lifetime.abort();
  }

  private partJobs(): PartJob[] {
    return [...this.parts.values()].flatMap(({ claims, links }) =>
      [claims, links].filter((job) => job !== undefined),
    );
  }

  private start(part: Part, job: ScanJob, isAfresh = false): void {
    const { part: number, text, ...context } = part.source;
    const { url, isPrivate, collections, tabId, windowId } = this.origin;
    const onChange = (): void => {
      this.mark(part);
      this.onChange();
    };
    const place: ScanPlace = { page: this.id, part: number };
    if (job === 'links') {
      const request = { ...context, text, url, is_private: isPrivate, scan: place };
      return void (part.links ??= new PartLinks(request, this.core, onChange)).resume(isAfresh);
    }
    const origin = { id: this.id, text, context, url, isPrivate, collections, tabId, windowId };
    part.claims ??= new PartClaims(origin, this.core, onChange);
    void part.claims.resume({ ...place, automatic: this.isAutomatic }, isAfresh);
  }

  private mark(part: Part): void {
    const marks = [
      ...(part.claims?.claims.map((listed) => scanMarkOf(listed, this.host.hasOwnServer)) ?? []),
      ...(part.links?.listed.map(linkMarkOf) ?? []),
    ];
    const json = JSON.stringify(marks);
    if (json !== (part.sent ?? '[]')) this.onMarks?.({ part: part.source.part, marks });
    part.sent = json;
  }
}
