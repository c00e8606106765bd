// The course of a run: which tab checks what, and when something is killed or measured.
import type { Page } from 'playwright-core';
import type { Random } from '../support/random';
import { until } from './calls';
import { check } from './check';
import { type Fact, LONG_RUN } from './claims';
import { Keeping } from './keeping';
import { Memory } from './memory';
import type { Services } from './services';
import { Session } from './session';
import type { Tally } from './tally';

const TABS = 20;
const CHECKS_AT_ONCE = 6;
const CLAIMS_A_PAGE = 6;
const FACTS_A_FILE = 20;
/** As shares of the run. A kill gives memory back, so memory is measured while there is none. */
const BROWSER_KILLS = [0.15, 0.3, 0.99];
const WORKER_KILLS = { until: 0.4, count: 18 };
const MEASURED = { from: 0.55, until: 0.97, samples: 60 };

interface Tab {
  page: Page;
  /** The claims on its page that are still to be checked. */
  waiting: Fact[];
}

export class Run {
  private readonly unfinished: Set<Fact>;
  private readonly keeping: Keeping;
  private readonly memory = new Memory();
  /** How many facts have had their documents added. */
  private added = 0;
  private browserKills = 0;
  private workerKills = 0;

  constructor(
    private readonly facts: Fact[],
    private readonly services: Services,
    private readonly random: Random,
    private readonly tally: Tally,
  ) {
    this.unfinished = new Set(facts);
    this.keeping = new Keeping(tally);
  }

  private get done(): number {
    return this.facts.length - this.unfinished.size;
  }

  /** The last life of the browser only looks at what is stored. */
  async play(profile: string, mirror: string): Promise<void> {
    for (let isFirst = true, isLast = false; !isLast; isFirst = false) {
      isLast = this.unfinished.size === 0;
      const session = await Session.start(profile);
      try {
        if (isFirst) await session.setUp({ engine: this.services.settings, mirror });
        await this.keeping.catchUp(session);
        await this.keeping.audit(session);
        if (!isLast) await this.work(session);
      } finally {
        await session.kill();
      }
    }
    if (this.facts.length >= LONG_RUN) this.memory.judge(this.tally);
    else this.tally.leaveOut('flat', `it takes ${LONG_RUN} checks`);
  }

  private async work(session: Session): Promise<void> {
    const unplaced = [...this.unfinished];
    const idle: Tab[] = [];
    while (idle.length < TABS) idle.push({ page: await session.context.newPage(), waiting: [] });
    const checking = async (): Promise<void> => {
      for (let tab = idle.shift(); tab; tab = idle.shift()) {
        if (tab.waiting.length === 0) {
          tab.waiting = unplaced.splice(0, CLAIMS_A_PAGE);
          if (tab.waiting.length === 0) continue;
          await tab.page.goto(this.services.article(tab.waiting.map(({ claim }) => claim)));
        }
        await this.checkNext(session, tab);
        idle.push(tab);
      }
    };
    const jobs = [
      ...Array.from({ length: CHECKS_AT_ONCE }, checking),
      this.keepAdding(session),
      this.keepDisturbing(session),
    ];
    // What a kill cuts short is done again in the next life, as a user would do it.
    const killed = new Promise((resolve) => session.context.once('close', resolve));
    await Promise.race([Promise.all(jobs), killed]).catch((error: unknown) => {
      if (!session.isKilled) throw error;
    });
    if (this.unfinished.size > 0 && !session.isKilled) throw new Error('The browser crashed.');
  }

  private async checkNext(session: Session, { page, waiting }: Tab): Promise<void> {
    const [fact] = waiting.splice(this.random.below(waiting.length), 1) as [Fact];
    const result = await check(session, page, fact, this.tally);
    if (result) this.keeping.expectEntry(result);
    this.unfinished.delete(fact);
    if (this.done % 50 === 0) console.error(`${this.done} of ${this.facts.length} checks`);
  }

  /** Stays just ahead of the claims that the tabs hold. */
  private async keepAdding(session: Session): Promise<void> {
    while (this.added < this.facts.length) {
      const lead = Math.min(TABS * CLAIMS_A_PAGE, this.facts.length / 4);
      await until(Infinity, async () => session.isKilled || this.added < this.done + lead);
      const batch = this.facts.slice(this.added, this.added + FACTS_A_FILE);
      if (await this.keeping.add(session, batch)) this.added += batch.length;
      else this.tally.count('Files', 'failed, and were picked again');
    }
  }

  private async keepDisturbing(session: Session): Promise<void> {
    for (let seen = this.done; this.unfinished.size > 0 && !session.isKilled; seen = this.done) {
      await until(Infinity, async () => session.isKilled || this.done > seen);
      const share = this.done / this.facts.length;
      if (share >= (BROWSER_KILLS[this.browserKills] ?? Infinity)) {
        this.tally.note('Killed', 'the browser', ++this.browserKills);
        return session.kill();
      }
      const measured = (share - MEASURED.from) / (MEASURED.until - MEASURED.from);
      if (measured <= 1 && this.memory.count < measured * MEASURED.samples)
        await this.memory.sample(session);
      const due = (share / WORKER_KILLS.until) * WORKER_KILLS.count;
      if (share < WORKER_KILLS.until && this.workerKills < due) await this.killWorker(session);
    }
  }

  private async killWorker(session: Session): Promise<void> {
    if (++this.workerKills % 3 === 0) {
      await session.stopServiceWorker();
      this.tally.count('Killed', 'the service worker');
    } else if (await session.killWorker((workers) => this.random.pick(workers))) {
      this.tally.count('Killed', 'a worker');
    }
  }
}
