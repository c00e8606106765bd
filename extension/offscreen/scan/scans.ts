import { fail } from '../../../pkg/failure';
import { loadPreferences } from '../../shared/preferences';
import type { ListedClaim } from '../../shared/protocol';
import type { NewScan, ScanCalls, ScanJob, Usage } from '../../shared/scanning';
import { costsMoney } from '../../shared/spending';
import type { Check } from '../check';
import type { EngineHost } from '../engine-host';
import { askBackground } from '../errand';
import { changed, type Context, type Handlers, watch } from '../watch';
import type { PartLinks } from './part-links';
import { Scan } from './scan';
import { toolbarCount, viewOf } from './view';

/** A scan that no content script takes up in this time is forgotten. */
const PATIENCE_MS = 30_000;

/** The scans of all tabs, one to a tab. */
export class Scans {
  private readonly byTab = new Map<number, Scan>();
  private readonly counts = new Map<number, string>();

  constructor(
    private readonly host: EngineHost,
    private readonly onAsked: (windowId: number, job: ScanJob) => void,
  ) {}

  readonly handlers: Handlers<keyof ScanCalls> = {
    start_scan: (request) => this.start(request),
    hold_scan: async (id, context) => {
      const scan = this.own(id, context);
      scan.onMarks = context.onEvent;
      context.signal.addEventListener('abort', () => this.end(scan));
      await scan.ended;
    },
    scan_part: ({ id, part }, context) => this.own(id, context).add(part),
    scan_read: ({ id, isCut }, context) => this.own(id, context).noteRead(isCut),
    scan_view: ({ id, ...view }, context) => this.own(id, context).lookAt(view),
    scan_gone: ({ id, claimIds }, context) => this.own(id, context).drop(claimIds),
    watch_scan: (tabId, context) =>
      watch(context, () => {
        const scan = this.byTab.get(tabId);
        return scan ? viewOf(scan, this.host.downloads) : null;
      }),
    pause_scan: ({ tabId, job }) => this.byTab.get(tabId)?.pause(job),
    resume_scan: ({ tabId, job }) => this.byTab.get(tabId)?.resume(job),
    repeat_scan: ({ tabId, job }) => this.byTab.get(tabId)?.ask(job),
    usage: (tabId) => this.usage(tabId === null ? undefined : this.byTab.get(tabId)),
  };

  get checks(): Check[] {
    return [...this.byTab.values()].flatMap(({ parts }) =>
      [...parts.values()].flatMap(({ claims }) => claims ?? []),
    );
  }

  /** Resumes each scan that has such a claim. */
  resumeWhere(isDue: (listed: ListedClaim) => boolean): void {
    for (const scan of this.byTab.values()) {
      const hasOne = [...scan.parts.values()].some(({ claims }) => claims?.claims.some(isDue));
      if (hasOne) scan.resume('claims');
    }
  }

  /** The part of a page that has a link of this id. */
  linksAround(id: string, onlyTab?: number): PartLinks | undefined {
    return [...this.byTab.values()]
      .filter(({ origin }) => onlyTab === undefined || origin.tabId === onlyTab)
      .flatMap(({ parts }) => [...parts.values()])
      .find(({ links }) => links?.listed.some((link) => link.id === id))?.links;
  }

  private async start(request: NewScan): Promise<string> {
    // Settings that cannot be read fail the scan itself, where the user sees it.
    const collections = (await loadPreferences().catch(() => undefined))?.collections;
    const { tabId, windowId, job, isAutomatic } = request;
    const earlier = this.byTab.get(tabId);
    if (earlier && earlier.id !== request.heldId) this.end(earlier);
    let scan = this.byTab.get(tabId);
    // A page cannot undo a cancel, or have its failures tried again, by asking.
    if (scan && isAutomatic && scan.jobs.has(job)) return scan.id;
    if (!scan) {
      const created = new Scan({ ...request, collections }, this.host, () => this.changed(tabId));
      this.byTab.set(tabId, (scan = created));
      setTimeout(() => created.onMarks ?? this.end(created), PATIENCE_MS);
    }
    if (isAutomatic) {
      scan.isAutomatic = true;
      scan.resume(job);
    } else {
      scan.ask(job);
      this.onAsked(windowId, job);
    }
    return scan.id;
  }

  private own(id: string, { onlyTab }: Context<never>): Scan {
    const scan = this.byTab.get(onlyTab ?? -1);
    if (scan?.id === id) return scan;
    throw fail('input', 'This page is not being checked.', 'Choose “Check this page”.');
  }

  private end(scan: Scan): void {
    const { tabId } = scan.origin;
    scan.end();
    if (this.byTab.get(tabId) === scan) this.byTab.delete(tabId);
    this.changed(tabId);
  }

  private changed(tabId: number): void {
    changed();
    const count = toolbarCount(this.byTab.get(tabId));
    if (count.title === (this.counts.get(tabId) ?? '')) return;
    if (count.title) this.counts.set(tabId, count.title);
    else this.counts.delete(tabId);
    void askBackground({ errand: 'show_count', tabId, ...count });
  }

  private async usage(scan: Scan | undefined): Promise<Usage> {
    const { llm, sources = [], spending } = (await loadPreferences())?.engine ?? {};
    const used = await this.host.run('usage', scan?.id ?? null);
    const kinds = (await this.host.run('setup_info', null)).sources;
    return {
      ...used,
      perDay: spending?.per_day,
      perPage: spending?.per_page,
      isPaid: costsMoney({ llm, sources }, kinds),
      isAutomaticPaid: !!spending?.automatic,
    };
  }
}
