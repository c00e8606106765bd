// Takes in one input in a process of its own, whose peak of memory is thus that input's.
import { join } from 'node:path';
import { INPUTS } from './limit-inputs';

export interface Cost {
  bytes: number;
  seconds: number;
  megabytes: number;
}

const [name = '', count, folder = ''] = process.argv.slice(2);
const input = INPUTS[name]!;
// A small one first, so that loading and compiling the code are not counted.
await (await input.prepare(Math.ceil(input.count / 10), join(folder, 'warm-up'))).work();
const { bytes, work } = await input.prepare(Number(count), join(folder, 'measured'));
gc?.();
const [time, memory] = [process.cpuUsage(), process.memoryUsage.rss()];
await work();
const { user, system } = process.cpuUsage(time);
const megabytes = (process.resourceUsage().maxRSS * 1024 - memory) / 1e6;
console.log(JSON.stringify({ bytes, seconds: (user + system) / 1e6, megabytes } satisfies Cost));
