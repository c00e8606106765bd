// One use of the element, from the press of its button until it is stopped.
import { openInBrowser } from '../api/open-browser';
import { plumblineOf } from '../api/plumbline';
import { Session } from '../api/session';
import type { Plumbline } from '../api/types';
import type { ClaimResult, Failure, ModelProgress, Published } from '../core-types';
import { toFailure } from '../failure';
import { Marker } from '../page/marker';
import { noRoot, requireHighlights, rootOf, tell } from '../viewer/host';
import { InlineCard } from '../viewer/inline-card';
import { ClaimCard } from '../views/claim-card';
import type { ClaimState } from '../views/claim-state';
import { ArticleScan, pageUrl } from './article-scan';
import type { Setup } from './attributes';
import styles from './embed.css' with { type: 'text' };
import { forReaders } from './for-readers';
import { mirrorFiles } from './site-library';

export type Stage =
  | { name: 'starting' }
  | { name: 'asking'; bytes: number; agree: () => void }
  | { name: 'preparing'; download?: ModelProgress }
  | { name: 'scanning'; scan: ArticleScan };

export class Visit {
  stage: Stage = { name: 'starting' };
  failure?: Failure;
  private readonly life = new AbortController();
  private plumbline?: Plumbline;
  private marker?: Marker;
  private readonly card: InlineCard;

  constructor(
    private readonly element: Element,
    private readonly onChange: () => void,
  ) {
    this.card = new InlineCard(element, styles, (id) => this.cardOf(id));
  }

  get claims(): [id: string, claim: ClaimState][] {
    return [...(this.scan?.claims ?? [])].map(([id, { claim }]) => [id, claim]);
  }

  get results(): ClaimResult[] {
    return this.claims.flatMap(([, claim]) => (claim.state === 'pending' ? [] : [claim]));
  }

  private get scan(): ArticleScan | undefined {
    return this.stage.name === 'scanning' ? this.stage.scan : undefined;
  }

  async begin(readSetup: () => Setup): Promise<void> {
    try {
      await this.prepareAndScan(readSetup());
    } catch (error) {
      this.report(toFailure(error));
    }
  }

  readonly publish = async (approved: ClaimResult[]): Promise<Published | undefined> => {
    if (!this.scan) return undefined;
    const { text, title, claims } = this.scan.asOneText(approved);
    return this.plumbline?.publish(text, claims, { title, url: pageUrl() });
  };

  reveal(claimId: string): void {
    this.marker?.reveal(claimId);
  }

  end(): void {
    this.life.abort();
    this.scan?.stop();
    this.plumbline?.close();
  }

  private async prepareAndScan({ options, libraryFiles, followsLinks }: Setup): Promise<void> {
    const { element } = this;
    const { signal } = this.life;
    requireHighlights();
    // A wrong selector must show before the download, not after it.
    const root = rootOf(element);
    if (root && !root()) throw noRoot(element);
    const session = new Session(openInBrowser, {
      ...options,
      onModelProgress: (download) => {
        options.onModelProgress?.(download);
        if (this.stage.name !== 'preparing') return;
        this.enter({
          name: 'preparing',
          download: download.stage === 'ready' ? undefined : download,
        });
      },
    });
    const { models } = (this.plumbline = plumblineOf(session));
    const bytes = await models.bytesToDownload({ signal });
    if (bytes > 0) await new Promise<void>((agree) => this.enter({ name: 'asking', bytes, agree }));
    this.enter({ name: 'preparing' });
    if (bytes > 0) await models.prepare({ signal });
    if (libraryFiles.length > 0) {
      for (const refusal of await mirrorFiles(session, libraryFiles, signal)) this.report(refusal);
    }
    signal.throwIfAborted();
    this.marker = new Marker(this.card.create);
    const scan = new ArticleScan(
      session,
      this.marker,
      { root, followsLinks },
      {
        onChange: () => this.redraw(),
        onResult: (result) => tell(element, 'result', result),
        onDone: () => tell(element, 'done', { claims: this.results }),
        onFailure: (failure) => this.report(failure),
      },
    );
    this.enter({ name: 'scanning', scan });
  }

  private enter(stage: Stage): void {
    this.stage = stage;
    this.redraw();
  }

  private report(failure: Failure): void {
    if (this.life.signal.aborted) return;
    this.failure = failure;
    this.redraw();
    tell(this.element, 'error', failure);
  }

  private redraw(): void {
    if (this.life.signal.aborted) return;
    this.card.redraw();
    this.onChange();
  }

  private cardOf(id: string): ReturnType<typeof ClaimCard> | undefined {
    const claim = this.scan?.claims.get(id)?.claim;
    return (
      claim && (
        <ClaimCard
          key={id}
          claim={forReaders(claim)}
          terms={{ collections: [] }}
          downloads={[]}
          tools={[]}
          onRetry={() => void this.scan?.checkAgain(id)}
          onCancel={() => this.scan?.cancel(id)}
        />
      )
    );
  }
}
