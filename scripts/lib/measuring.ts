// What the evaluations and the benchmark share: their options, their data and their output.
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { JudgeSize, LlmSettings, Provider } from '../../pkg/core-types';
import { PlumblineError } from '../../pkg/failure';
import { cacheFolder } from '../../pkg/storage/folders';
import { main, Stop } from './shell';

export interface Folders {
  /** Holds a folder for each data set. */
  data: string;
  /** Keeps what is slow to build from one run to the next. */
  work: string;
  /** The judge that verdicts are measured with. */
  judge: JudgeSize;
  /** Measure on the half of each set that is for tuning, in place of the held-out half. */
  tuning?: boolean;
  /** The most claims of each set. */
  rows?: number;
  /** Verdicts are measured with this LLM. Its key is in `PLUMBLINE_LLM_KEY`. */
  llm?: LlmSettings;
  /** Where the benchmark `speed` writes its headline figures. */
  json?: string;
}

/** Each figure's name and value. */
export type Figures = Record<string, number | string>;

/** Runs a script with `--data DIR [options] [names…]`. See docs/reference/measurements.md. */
export function measure(
  script: (folders: Folders, names: string[]) => Promise<void>,
): Promise<void> {
  return main(async () => {
    const { values, positionals } = readArguments();
    if (!values.data) throw new Stop('Name the folder of data sets with --data DIR.');
    // npm runs scripts in the project's folder, wherever it was called.
    const path = (name: string): string => resolve(process.env.INIT_CWD ?? '.', name);
    const work = path(values.work ?? join(cacheFolder(), 'eval'));
    const { tuning, rows, judge = 'large', 'llm-model': model, 'llm-url': url } = values;
    const provider = (values['llm-provider'] ?? 'openai-compatible') as Provider;
    const llm = model ? { provider, model, url, key: process.env.PLUMBLINE_LLM_KEY } : undefined;
    if (rows !== undefined && !(Number(rows) >= 1)) throw new Stop('--rows takes a number from 1.');
    if (judge !== 'light' && judge !== 'large') throw new Stop('--judge takes light or large.');
    const options = {
      tuning,
      llm,
      json: values.json && path(values.json),
      rows: rows === undefined ? undefined : Number(rows),
    };
    await script({ data: path(values.data), work, judge, ...options }, positionals).catch(
      (error: unknown) => {
        throw error instanceof PlumblineError ? new Stop(error.message) : error;
      },
    );
  });
}

const TEXT = { type: 'string' } as const;
const FLAG = { type: 'boolean' } as const;
const ARGUMENTS = {
  allowPositionals: true,
  options: {
    data: TEXT,
    work: TEXT,
    quick: FLAG,
    tuning: FLAG,
    rows: TEXT,
    judge: TEXT,
    json: TEXT,
    'llm-provider': TEXT,
    'llm-url': TEXT,
    'llm-model': TEXT,
  },
} as const;

function readArguments(): ReturnType<typeof parseArgs<typeof ARGUMENTS>> {
  try {
    return parseArgs(ARGUMENTS);
  } catch (error) {
    throw new Stop((error as Error).message);
  }
}

/** The rows of `<data>/<set>/<name>.jsonl`. */
export function readRows<Row>({ data }: Folders, set: string, name: string): Row[] {
  const path = join(data, set, `${name}.jsonl`);
  if (!existsSync(path)) throw new Stop(`${path} is missing. See docs/reference/measurements.md.`);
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
