// Takes one load in a process of its own, whose peak of memory is thus that load's.
import { LOADS, outcomeOf } from './limit-loads';

const [name = '', folder = ''] = process.argv.slice(2);
console.log(JSON.stringify(await outcomeOf(folder, LOADS[name]!)));
