// Reads one scan in a process of its own, whose peak of memory is thus that reading's.
import { readFileSync } from 'node:fs';
import { outcomeOf } from './limit-loads';

const [name = '', folder = ''] = process.argv.slice(2);
const outcome = await outcomeOf(folder, async (core) => {
  const { problems } = await core.readFile({ name, bytes: readFileSync(name) });
  if (problems[0]) throw new Error(problems[0].message);
});
console.log(JSON.stringify(outcome));
