import type { Document, Failure, JobEvent } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import type { DateOrder } from '../../../pkg/files/dates';
import type { Core } from '../../../pkg/runtime/core';
import { type Addition, inbox } from '../../shared/inbox';
import { type LibraryWork, type Outcome, SAMPLE_COLLECTION } from '../../shared/library';
import { updatePreferences } from '../../shared/preferences';
import type { EngineHost } from '../engine-host';
import { add } from './add';
import { Indexer } from './indexer';

const MOST_PROBLEMS = 200;

/** Makes every change to the library, whether or not its page is open. */
export class LibraryChanges {
  readonly indexer: Indexer;
  private revision = 0;
  private adding?: LibraryWork['adding'];
  private failure?: Failure;
  private tally = { added: 0, replaced: 0, unchanged: 0 };
  private readonly outcomes = new Map<number, { outcome: Outcome; addition?: Addition }>();
  private current?: AbortController;
  private queue = Promise.resolve();

  constructor(
    private readonly host: EngineHost,
    private readonly onChange: () => void,
  ) {
    this.indexer = new Indexer(host, onChange, () => this.revise());
  }

  get work(): LibraryWork {
    const { revision, adding, failure, tally } = this;
    const { progress: indexing, failure: indexFailure } = this.indexer;
    const outcomes = [...this.outcomes.values()].map(({ outcome }) => outcome);
    return { revision, adding, failure, tally, indexing, indexFailure, outcomes };
  }

  resume(): void {
    this.queue = this.queue.then(async () => {
      this.failure = await this.emptyInbox().then(() => undefined, toFailure);
      this.adding = undefined;
      this.onChange();
      this.indexer.start();
    });
  }

  /** What has been stored stays. */
  async cancel(): Promise<void> {
    await inbox.clear();
    this.current?.abort();
  }

  async addAgain(id: number, dateOrder?: DateOrder): Promise<void> {
    const { addition } = this.outcomes.get(id) ?? {};
    if (!addition) return;
    await inbox.put({ ...addition, attempts: 0, ...(dateOrder && { dateOrder }) });
    this.outcomes.delete(id);
    this.resume();
  }

  /** The user says that a file which was kept beside others of its name is their new version. */
  async removeNamesakes(id: number): Promise<void> {
    const { outcome } = this.outcomes.get(id) ?? {};
    const ids = outcome?.namesakes;
    if (!ids) return;
    await this.change(async (core) => {
      outcome.replaced += await core.run('remove_documents', ids);
      outcome.namesakes = [];
    });
  }

  dismiss(): void {
    this.tally = { added: 0, replaced: 0, unchanged: 0 };
    this.outcomes.clear();
    this.onChange();
  }

  async setSample(isWanted: boolean): Promise<void> {
    const rows = (await (await fetch('sample-library.jsonl')).text()).trim().split('\n');
    const sample = rows.map((row) => ({
      ...(JSON.parse(row) as Document),
      collection: SAMPLE_COLLECTION,
    }));
    const ids = sample.map(({ id }) => id);
    if (!isWanted) return void (await this.change((core) => core.run('remove_documents', ids)));
    await this.change((core) => core.run('add_documents', sample));
    this.indexer.start();
  }

  /** A collection that a change empties leaves the default choice, where it would match nothing. */
  async change<T>(work: (core: Core) => Promise<T>): Promise<T> {
    const core = await this.host.usableCore();
    const result = await work(core);
    const { collections: left } = await core.run('list_documents', { limit: 0 });
    await updatePreferences(({ collections }) => ({
      collections: collections?.filter((chosen) => left.some(({ name }) => name === chosen)),
    }));
    this.revise();
    return result;
  }

  private async emptyInbox(): Promise<void> {
    for (;;) {
      const { signal } = (this.current = new AbortController());
      const next = await inbox.begin();
      if (!next) return;
      const { id, addition, waiting } = next;
      const show = (progress?: { done: number; total: number }): void => {
        this.adding = { name: addition.name, waiting, progress };
        this.onChange();
      };
      const onEvent = (event: JobEvent): void => {
        if ('done' in event) show({ done: event.done, total: event.total });
      };
      const onPage = (done: number, total: number): void => show({ done, total });
      show();
      try {
        const core = await this.host.usableCore();
        this.record(id, addition, await add(core, addition, { signal, onEvent, onPage }));
      } catch (error) {
        if (!signal.aborted) this.recordFailure(id, addition, toFailure(error));
      }
      await inbox.setUnindexed(true);
      await inbox.remove(id);
      this.revise();
    }
  }

  private record(id: number, addition: Addition, report: Awaited<ReturnType<typeof add>>): void {
    const { refused, removed, namesakes = [], ...counts } = report;
    for (const count of ['added', 'replaced', 'unchanged'] as const) {
      this.tally[count] += counts[count];
    }
    const { replaced } = counts;
    if (refused.length + removed.length + namesakes.length + replaced === 0) return;
    const doubt = refused.find(({ remedy }) => remedy?.type === 'choose_date_order');
    const problems = refused.filter((problem) => problem !== doubt);
    const unlisted = problems.splice(MOST_PROBLEMS).length;
    if (unlisted > 0) {
      problems.push({ kind: 'input', message: `${unlisted} more are not listed.`, next_step: '' });
    }
    const gone = {
      count: removed.length,
      titles: removed.slice(0, MOST_PROBLEMS).map(({ title }) => title),
    };
    const outcome = {
      id,
      name: addition.name,
      problems,
      replaced,
      removed: gone,
      namesakes,
      dateDoubt: doubt?.message,
    };
    this.outcomes.set(id, { outcome, addition: doubt && addition });
  }

  private recordFailure(id: number, addition: Addition, failure: Failure): void {
    const outcome = { id, name: addition.name, failure, problems: [], replaced: 0 };
    this.outcomes.set(id, { outcome, addition });
  }

  private revise(): void {
    this.revision++;
    this.onChange();
  }
}
