// What a scan costs the page's thread. The pages' own scripts are off, so every task is our doing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Figures, Folders } from '../../scripts/lib/measuring';
import { root } from '../../scripts/lib/shell';
import { QUIET, Reader, savedPages } from '../eval/pages';
import { mapRows } from '../eval/support';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  /** Microseconds on the clock, and of the thread's own time. */
  dur?: number;
  tdur?: number;
}

/** One page in this many is also measured at ten times its length. */
const SAMPLE = 7;
const TENFOLD = `{
  const nodes = [...document.body.childNodes];
  for (let copy = 1; copy < 10; copy++) document.body.append(...nodes.map((node) => node.cloneNode(true)));
}`;

export async function* benchPages(folders: Folders): AsyncGenerator<[string, Figures]> {
  const script = readFileSync(join(root, 'dist/extension/chromium/content.js'));
  yield ['content script', { 'kB gzipped': gzipSync(script).length / 1000 }];
  const reader = await Reader.start();
  try {
    const pages = savedPages(folders);
    const costs = await mapRows('Pages', pages, async ({ id, html }) => ({
      id,
      html,
      ...(await costOf(reader, html)),
    }));
    const worst = costs.toSorted((a, b) => b.longest - a.longest);
    yield [
      `scanning, marking and scrolling ${pages.length} pages`,
      {
        'longest task, ms of thread time': worst[0]!.longest,
        'on page': worst[0]!.id,
        'on the median page, ms': worst[worst.length >> 1]!.longest,
        'pages with a task of 50 ms': worst.filter(({ longest }) => longest >= 50).length,
        'longest task, ms on the clock': Math.max(...costs.map(({ onClock }) => onClock)),
      },
    ];
    const figures: Figures = {};
    for (const { id, html, total, characters } of costs.filter((_, at) => at % SAMPLE === 0)) {
      const long = await costOf(reader, html, TENFOLD);
      const times = (a: number, b: number) => (a / b).toFixed(1);
      figures[id] =
        `${times(long.total, total)} times the cost, for ${times(long.characters, characters)} times the text; longest task ${long.longest.toFixed(0)} ms`;
    }
    yield ['a page ten times as long', figures];
  } finally {
    await reader.close();
  }
}

export async function costOf(reader: Reader, html: string, prepare = '') {
  const tab = await reader.open(html, { hasScripts: false });
  await tab.run(`${prepare}; ${QUIET}`);
  await reader.browser.startTracing(tab.page, {
    categories: ['disabled-by-default-devtools.timeline', 'devtools.timeline', 'blink.user_timing'],
  });
  await tab.run(`void performance.mark('scan')`);
  const { parts } = await reader.scan(tab);
  for (let screen = 0; screen < 3; screen++) await tab.run(`scrollBy(0, innerHeight); ${QUIET}`);
  await tab.run(`scanner.stop(); ${QUIET}`);
  const trace = JSON.parse(String(await reader.browser.stopTracing())) as {
    traceEvents: TraceEvent[];
  };
  await tab.page.context().close();
  const start = trace.traceEvents.find(({ name }) => name === 'scan')!;
  const events = trace.traceEvents.filter(
    ({ pid, tid, ts }) => pid === start.pid && tid === start.tid && ts >= start.ts,
  );
  const tasks = events.filter(({ name }) => name === 'RunTask');
  const times = tasks.map(({ tdur = 0 }) => tdur / 1000);
  return {
    events,
    characters: parts.reduce((sum, { text }) => sum + text.length, 0),
    total: times.reduce((sum, time) => sum + time),
    longest: Math.max(...times),
    onClock: Math.max(...tasks.map(({ dur = 0 }) => dur / 1000)),
  };
}
