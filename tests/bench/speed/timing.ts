import { type Figures, quantile } from '../../../scripts/lib/measuring';

export type Results = AsyncGenerator<[string, Figures]>;
type Times<Name extends string> = Record<Name, number[]>;

/** The figures that `--json` writes, by key. */
export type Headlines = Record<string, number>;

export async function inTurns<Name extends string>(
  rounds: number,
  contestants: Record<Name, (round: number) => Promise<number>>,
): Promise<Times<Name>> {
  const times = {} as Times<Name>;
  for (let round = 0; round < rounds; round++)
    for (const name of Object.keys(contestants) as Name[])
      (times[name] ??= []).push(await contestants[name](round));
  return times;
}

/** Each median with its quartiles, and how many times as long as the first it is. */
export function compare(times: Times<string>): Figures {
  const [first = []] = Object.values(times);
  const describe = (own: number[]) => {
    const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(own, share).toFixed(1));
    return `${middle} ms (${low} to ${high})${own === first ? '' : `, ${ratio(own, first).toFixed(2)} times`}`;
  };
  return Object.fromEntries(Object.entries(times).map(([name, own]) => [name, describe(own)]));
}

export const median = (values: number[]) => quantile(values, 0.5);
export const ratio = (times: number[], base: number[]) => median(times) / median(base);
