// Small inputs that would cost much if nothing stopped them.
import { join } from 'node:path';
import type { Core } from '../../pkg/runtime/core';
import { nodeCore } from '../../pkg/runtime/node';
import { startMirror } from '../../scripts/lib/mirror';
import { swellingPdf } from '../support/sample-files';

export interface Outcome {
  ending: string;
  seconds: number;
  processorSeconds: number;
  peakMegabytes: number;
}

const swelling = swellingPdf(1500);
const read = (core: Core, name: string, text: string) =>
  core.readFile({ name, bytes: Buffer.from(text) });

type Load = (core: Core) => Promise<unknown>;

export const LOADS: Record<string, Load> = {
  'a PDF that unpacks to 1,500 MB': (core) => core.readFile({ name: 'a.pdf', bytes: swelling }),
  async 'the same, as a link'(core) {
    const { url, close } = await startMirror((_, response) => response.end(swelling));
    await core.run('configure', {
      use_library: false,
      use_judge: true,
      sources: [],
      spending: {},
      allowed_origins: [url],
    });
    return core.run('read_url', `${url}/a.pdf`).finally(close);
  },
  '100 kB of nested emphasis': (core) =>
    read(core, 'a.md', `${'*a '.repeat(16_667)}b${' a*'.repeat(16_667)}`),
  '200 small files at once': (core) =>
    Promise.all(Array.from({ length: 200 }, (_, n) => read(core, 'a.txt', `Note ${n}.`))),
};

export async function outcomeOf(folder: string, load: Load): Promise<Outcome> {
  const core = nodeCore({
    models: join(folder, 'models'),
    cache: join(folder, 'cache'),
    records: join(folder, 'records'),
  });
  const [start, time] = [performance.now(), process.cpuUsage()];
  const ending = await load(core).then(
    () => 'read',
    ({ message }: Error) => message,
  );
  const { user, system } = process.cpuUsage(time);
  core.close();
  return {
    ending,
    seconds: (performance.now() - start) / 1000,
    processorSeconds: (user + system) / 1e6,
    peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6,
  };
}
