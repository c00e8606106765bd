// What the evaluations and the benchmark share: their options, their data and their output.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { PlumblineError } from '../../pkg/failure';
import { cacheFolder } from '../../pkg/storage/folders';
import { main, Stop } from './shell';

export interface Folders {
  /** Holds a folder for each data set. */
  data: string;
  /** Keeps what is slow to build from one run to the next. */
  work: string;
}

/** Each figure's name and value. */
export type Figures = Record<string, number | string>;

/** Runs a script that takes `--data DIR [--work DIR] [--quick] [names…]`. */
export function measure(
  script: (folders: Folders, names: string[]) => Promise<void>,
): Promise<void> {
  return main(async () => {
    const { values, positionals } = readArguments();
    if (!values.data) throw new Stop('Name the folder of data sets with --data DIR.');
    // npm runs scripts in the project's folder, wherever it was called.
    const path = (name: string): string => resolve(process.env.INIT_CWD ?? '.', name);
    const work = path(values.work ?? join(cacheFolder(), 'eval'));
    await script({ data: path(values.data), work }, positionals).catch((error: unknown) => {
      throw error instanceof PlumblineError ? new Stop(error.message) : error;
    });
  });
}

function readArguments(): { values: Partial<Folders>; positionals: string[] } {
  try {
    return parseArgs({
      allowPositionals: true,
      options: { data: { type: 'string' }, work: { type: 'string' }, quick: { type: 'boolean' } },
    });
  } catch (error) {
    throw new Stop((error as Error).message);
  }
}

/** The rows of `<data>/<set>/<name>.jsonl`. */
export function readRows<Row>({ data }: Folders, set: string, name: string): Row[] {
  const path = join(data, set, `${name}.jsonl`);
  if (!existsSync(path)) throw new Stop(`${path} is missing. See docs/measurements.md.`);
  const lines = readFileSync(path, 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line) as Row);
}

export function printFigures(heading: string, figures: Figures): void {
  const width = Math.max(...Object.keys(figures).map((name) => name.length));
  console.log(heading);
  for (const [name, value] of Object.entries(figures)) {
    const shown = typeof value === 'number' && !Number.isInteger(value) ? value.toFixed(3) : value;
    console.log(`  ${name.padEnd(width)}  ${shown}`);
  }
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? NaN;
}
