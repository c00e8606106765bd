// Runs the evaluations. Each is a file `tests/eval/NAME.eval.ts` whose default export is an `Evaluation`.
import { readdirSync } from 'node:fs';
import type { Evaluation } from '../tests/eval/support';
import { buildAll } from './lib/build-all';
import { measure, printFigures } from './lib/measuring';
import { chosen } from './lib/shell';

const FOLDER = new URL('../tests/eval/', import.meta.url);

await measure(async (folders, names) => {
  const known = readdirSync(FOLDER).flatMap((file) => /^(.+)\.eval\.ts$/.exec(file)?.[1] ?? []);
  // It reads what the others save.
  known.sort((a, b) => Number(a === 'replay') - Number(b === 'replay'));
  const files = Object.fromEntries(known.map((name) => [name, new URL(`${name}.eval.ts`, FOLDER)]));
  const evaluations = chosen('evaluation', files, names);
  await buildAll();
  for (const [name, { href }] of evaluations) {
    const file = (await import(href)) as { default: Evaluation };
    printFigures(name, await file.default(folders));
  }
});
