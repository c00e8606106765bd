// Runs the evaluations. Each is a file `tests/eval/NAME.eval.ts` whose default export is an `Evaluation`.
import { readdirSync } from 'node:fs';
import type { Evaluation } from '../tests/eval/support';
import { buildAll } from './lib/build-all';
import { measure, printFigures } from './lib/measuring';
import { Stop } from './lib/shell';

const FOLDER = new URL('../tests/eval/', import.meta.url);

await measure(async (folders, names) => {
  const known = readdirSync(FOLDER).flatMap((file) => /^(.+)\.eval\.ts$/.exec(file)?.[1] ?? []);
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new Stop(`There is no evaluation "${unknown}". Choose from: ${known.join(', ')}.`);
  await buildAll();
  for (const name of names.length > 0 ? names : known) {
    const file = (await import(new URL(`${name}.eval.ts`, FOLDER).href)) as { default: Evaluation };
    printFigures(name, await file.default(folders));
  }
});
