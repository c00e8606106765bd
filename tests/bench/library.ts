// The library at 10,000 and 100,000 passages, on disk, with the embedder's time left out.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { RunTask } from '../../pkg/runtime/core';
import { type Figures, type Folders, mean, quantile } from '../../scripts/lib/measuring';
import { mapRows } from '../eval/support';
import { type Corpus, dot, makeCorpus } from './corpus';
import { type ModelCall, openEngine } from '../support/in-thread';

const [SMALL, LARGE] = [10_000, 100_000];
const DOCUMENTS_PER_CALL = 1000;
const OPENINGS = 3;
const DEPTH = 10;

export async function* benchLibrary(folders: Folders): AsyncGenerator<[string, Figures]> {
  const corpus = await makeCorpus(folders, LARGE);
  const small = await benchSize(corpus, SMALL);
  yield [`${SMALL} passages`, small.figures];
  const large = await benchSize(corpus, LARGE);
  yield [`${LARGE} passages`, large.figures];
  const ratio = (step: 'add' | 'open'): string => `${(large[step] / small[step]).toFixed(1)} times`;
  yield ['Ten times the passages', { 'time to add': ratio('add'), 'time to open': ratio('open') }];
}

async function benchSize(
  whole: Corpus,
  size: number,
): Promise<{ add: number; open: number; figures: Figures }> {
  const { queries } = whole;
  const vectors = whole.vectors.slice(0, size);
  const byText = new Map(queries.map(({ text, vector }) => [text, vector]));
  const embed = async (call: ModelCall) =>
    ('texts' in call ? call.texts : []).map((text) =>
      Array.from(byText.get(text) ?? vectors[parseInt(text)] ?? []),
    );
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-bench-'));
  try {
    const writer = await openEngine(folder, embed);
    const add = await processorSeconds(async () => {
      for (let first = 0; first < size; first += DOCUMENTS_PER_CALL)
        await writer.run('add_documents', whole.documents.slice(first, first + DOCUMENTS_PER_CALL));
      await writer.run('index_library', null);
    });
    let reader = writer;
    const openings: number[] = [];
    while (openings.length < OPENINGS) {
      reader = await openEngine(folder, embed);
      const text = queries[0]?.text ?? '';
      openings.push(await processorSeconds(() => reader.run('search_library', { text })));
    }
    const open = quantile(openings, 0.5);
    const waits = await mapRows('Querying', queries, async ({ text }) => {
      const start = performance.now();
      await reader.run('search_library', { text });
      return performance.now() - start;
    });
    const figures = {
      [`recall@${DEPTH}`]: await recall(reader.run, queries, vectors),
      'hybrid query, median': `${quantile(waits, 0.5).toFixed(1)} ms`,
      'hybrid query, 95th percentile': `${quantile(waits, 0.95).toFixed(1)} ms`,
      'memory after opening and searching': `${reader.megabytes()} MB`,
      'memory after adding': `${writer.megabytes()} MB`,
      'processor time to add': `${add.toFixed(1)} s`,
      'processor time to open': `${open.toFixed(2)} s`,
    };
    return { add, open, figures };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Against an exact scan of the vectors before they were quantised. */
async function recall(
  run: RunTask,
  queries: Corpus['queries'],
  vectors: Float32Array[],
): Promise<number> {
  const shares = await mapRows('Scanning', queries, async ({ text, vector }) => {
    const cosines = Float32Array.from(vectors, (other) => dot(vector, other));
    const lastPlace = cosines.toSorted().at(-DEPTH) ?? 1;
    const hits = await run('search_library', { text, mode: 'vector', limit: DEPTH });
    return hits.filter(({ doc_id }) => (cosines[Number(doc_id)] ?? -1) >= lastPlace).length / DEPTH;
  });
  return mean(shares);
}

/** Steadier than the clock on a machine that has other work. */
async function processorSeconds(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}
