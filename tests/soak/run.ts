// The course of a run: which tab checks what, and when something is killed or measured.
import type { Page } from 'playwright-core';
import type { Random } from '../support/random';
import { until } from './calls';
import { check } from './check';
import type { Fact } from './claims';
import { checkDraft } from './drafts';
import { Keeping } from './keeping';
import { KILLS } from './kills';
import { Memory } from './memory';
import type { Services } from './services';
import { Session } from './session';
import type { Tally } from './tally';

const TABS = 20;
const CHECKS_AT_ONCE = 6;
const CLAIMS_A_PAGE = 6;
const FACTS_A_FILE = 20;
const CHECKS_A_DRAFT = 15;
/** As shares of the run. A kill gives memory back, so memory is measured while there is none. */
const BROWSER_KILLS = [0.15, 0.3, 0.99];
const WORKER_KILLS = { until: 0.4, count: 24 };
/** A shorter run never gets past warm-up. */
const WARM_RUN = 300;
const MEASURED = { from: 0.55, until: 0.97, samples: 60 };

interface Tab {
  page: Page;
  /** The claims on its page that are still to be checked. */
  waiting: Fact[];
}

export class Run {
  private readonly unfinished: Set<Fact>;
  private readonly begun = new Set<Fact>();
  private readonly keeping: Keeping;
  private readonly memory = new Memory();
  /** How many facts have had their documents added. */
  private added = 0;
  private done = 0;
  private drafts = 0;
  private start = Date.now();
  private browserKills = 0;
  private workerKills = 0;

  constructor(
    private readonly facts: Fact[],
    private readonly services: Services,
    private readonly random: Random,
    private readonly tally: Tally,
    private readonly minutes: number,
  ) {
    this.unfinished = new Set(facts);
    this.keeping = new Keeping(tally);
  }

  /** How far the run is, by its checks or by its time. */
  private get share(): number {
    const minutes = (Date.now() - this.start) / 60_000;
    return Math.max(this.done / this.facts.length, minutes / this.minutes);
  }

  private isOver(session: Session): boolean {
    return session.isKilled || this.unfinished.size === 0;
  }

  /** The last life of the browser only looks at what is stored. */
  async play(profile: string, mirror: string): Promise<void> {
    for (let isFirst = true, isLast = false; !isLast; isFirst = false) {
      isLast = this.unfinished.size === 0;
      const session = await Session.start(profile);
      try {
        if (isFirst) await session.setUp({ engine: this.services.settings, mirror });
        if (isFirst) this.start = Date.now();
        await this.keeping.catchUp(session);
        await this.keeping.audit(session);
        if (!isLast) await this.work(session);
      } finally {
        await session.kill();
      }
    }
    if (this.done >= WARM_RUN) this.memory.judge(this.tally);
    else this.tally.leaveOut('flat', `it takes ${WARM_RUN} checks`);
  }

  private async work(session: Session): Promise<void> {
    const unplaced = [...this.unfinished];
    const idle: Tab[] = [];
    while (idle.length < TABS) idle.push({ page: await session.context.newPage(), waiting: [] });
    const checking = async (): Promise<void> => {
      for (let tab = idle.shift(); tab; tab = idle.shift()) {
        if (tab.waiting.length === 0) {
          if (this.share >= 1) this.dropUnbegun(unplaced);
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
      this.keepDrafting(session),
      this.keepDisturbing(session),
    ];
    // What a kill cuts short is done again in the next life, as a user would do it.
    const killed = new Promise((resolve) => session.context.once('close', resolve));
    await Promise.race([Promise.all(jobs), killed]).catch((error: unknown) => {
      if (!session.isKilled) throw error;
    });
    if (this.unfinished.size > 0 && !session.isKilled) throw new Error('The browser crashed.');
  }

  private dropUnbegun(unplaced: Fact[]): void {
    for (const fact of unplaced.splice(0)) {
      if (this.begun.has(fact)) unplaced.push(fact);
      else this.unfinished.delete(fact);
    }
  }

  private async checkNext(session: Session, { page, waiting }: Tab): Promise<void> {
    // Drafts give way to checks, so an unbroken stream of checks would let none finish.
    const isDraftOverdue = () => (this.drafts + 1) * CHECKS_A_DRAFT <= this.done;
    await until(Infinity, async () => this.isOver(session) || !isDraftOverdue());
    const [fact] = waiting.splice(this.random.below(waiting.length), 1) as [Fact];
    // Once the time is up, only the checks that a kill cut short are still made.
    if (this.share >= 1 && !this.begun.has(fact)) return void this.unfinished.delete(fact);
    this.begun.add(fact);
    const result = await check(session, page, fact, this.tally);
    if (result) this.keeping.expectEntry(result);
    this.unfinished.delete(fact);
    if (++this.done % 50 === 0) console.error(`${this.done} of ${this.facts.length} checks`);
  }

  /** Stays just ahead of the claims that the tabs hold. */
  private async keepAdding(session: Session): Promise<void> {
    while (this.added < this.facts.length) {
      const lead = Math.min(TABS * CLAIMS_A_PAGE, this.facts.length / 4);
      await until(Infinity, async () => this.isOver(session) || this.added < this.done + lead);
      if (this.isOver(session)) return;
      const batch = this.facts.slice(this.added, this.added + FACTS_A_FILE);
      if (await this.keeping.add(session, batch)) this.added += batch.length;
      else this.tally.count('Files', 'failed, and were picked again');
      await this.keeping.addScan(session);
    }
  }

  private async keepDrafting(session: Session): Promise<void> {
    const isDue = () => this.drafts * CHECKS_A_DRAFT <= this.done;
    for (;;) {
      await until(Infinity, async () => this.isOver(session) || isDue());
      if (this.isOver(session)) return;
      const story = await checkDraft(session, this.random, this.tally);
      if (story) this.keeping.expectStory(story.id, story.report);
      this.drafts++;
    }
  }

  private async keepDisturbing(session: Session): Promise<void> {
    for (let seen = this.done; !this.isOver(session); seen = this.done) {
      await until(Infinity, async () => this.isOver(session) || this.done > seen);
      const { share } = this;
      if (share >= (BROWSER_KILLS[this.browserKills] ?? Infinity)) {
        this.tally.note('Killed', 'the browser', ++this.browserKills);
        return session.kill();
      }
      const measured = (share - MEASURED.from) / (MEASURED.until - MEASURED.from);
      if (measured <= 1 && this.memory.count < measured * MEASURED.samples)
        await this.memory.sample(session);
      const due = (share / WORKER_KILLS.until) * WORKER_KILLS.count;
      if (share < WORKER_KILLS.until && this.workerKills < due)
        await KILLS[this.workerKills++ % KILLS.length]!(session, this.random, this.tally);
    }
  }
}
