import { type Figures, printFigures } from '../../scripts/lib/measuring';

const CONDITIONS = {
  ends: 'Every job ends in a result or a named failure',
  placed: 'No result lands on the wrong claim',
  honest: 'No failure passes for a verdict',
  stored: 'Everything acknowledged is still stored',
  flat: 'Memory is flat after warm-up',
};
const MOST_SHOWN = 5;

export type Condition = keyof typeof CONDITIONS;

/** What happened in a run, and what should not have. */
export class Tally {
  private readonly groups = new Map<string, Figures>();
  private readonly breaches: { condition: Condition; what: string }[] = [];
  private readonly untried = new Map<string, string>();

  get hasPassed(): boolean {
    return this.breaches.length === 0;
  }

  count(group: string, name: string): void {
    this.note(group, name, Number(this.groups.get(group)?.[name] ?? 0) + 1);
  }

  note(group: string, name: string, value: number | string): void {
    this.groups.set(group, { ...this.groups.get(group), [name]: value });
  }

  breach(condition: Condition, what: string): void {
    this.breaches.push({ condition, what });
  }

  leaveOut(condition: Condition, reason: string): void {
    this.untried.set(condition, reason);
  }

  print(): void {
    for (const [group, figures] of this.groups) printFigures(group, figures);
    for (const [condition, wording] of Object.entries(CONDITIONS)) {
      const own = this.breaches.filter((breach) => breach.condition === condition);
      const reason = this.untried.get(condition);
      if (reason) console.log(`– ${wording}: not tried, since ${reason}`);
      else console.log(own.length === 0 ? `✓ ${wording}` : `✗ ${wording}: ${own.length} against`);
      for (const { what } of own.slice(0, MOST_SHOWN)) console.log(`    ${what}`);
    }
  }
}
