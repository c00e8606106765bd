// Each kind of input at any size, as the work that takes it in.
import { join } from 'node:path';
import type { Report } from '../../pkg/core-types';
import { readDocuments } from '../../pkg/files/read';
import type { RunTask } from '../../pkg/runtime/core';
import { startMirror } from '../../scripts/lib/mirror';
import { type ModelCall, openEngine } from '../support/in-thread';
import { SAMPLE_FILES, sentenceOf } from '../support/sample-files';

export interface Job {
  bytes: number;
  work(): Promise<unknown>;
}

export interface Input {
  /** The smaller of the two sizes, in the input's own parts: paragraphs, rows or entries. */
  count: number;
  /** `folder` is empty, and the job's own. */
  prepare(count: number, folder: string): Promise<Job>;
}

const CLAIM = sentenceOf(7);
const FILE_COUNTS: Record<string, number> = { 'works.bib': 300, 'notes.txt': 40_000 };
const USUAL_FILE_COUNT = 3000;

const listOf = <Item>(count: number, item: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => item(n));
const prose = (count: number): string =>
  listOf(count, (n) => sentenceOf(n) + (n % 5 === 4 ? '\n\n' : ' ')).join('');

/** A model reads a bounded text in each call, so its time is left out. */
async function standIn(call: ModelCall | { method: 'tag'; texts: string[] }): Promise<unknown> {
  if (call.method === 'rank') return call.passages.map((text) => (text.includes(CLAIM) ? 9 : -9));
  if (call.method === 'judge')
    return call.pairs.map(() => ({ entails: 0.99, neutral: 0.01, contradicts: 0 }));
  if (call.method === 'tag') return call.texts.map(() => ({ entities: [], everyday: [] }));
  if (call.method === 'embed') return call.texts.map(() => listOf(384, () => 0.05));
  return undefined;
}

function engineInput<Request>(
  count: number,
  make: (count: number, run: RunTask) => Request | Promise<Request>,
  work: (request: Request, run: RunTask) => Promise<unknown>,
): Input {
  return {
    count,
    async prepare(count, folder) {
      const { run } = await openEngine(join(folder, 'library'), standIn, join(folder, 'results'));
      await run('configure', { use_library: true, use_judge: true, sources: [], spending: {} });
      const request = await make(count, run);
      return { bytes: JSON.stringify(request).length, work: () => work(request, run) };
    },
  };
}

function checkAgainst(text: string, run: RunTask): Promise<Report> {
  return run('check', { text: CLAIM, one_claim: true, evidence: [{ id: '0', title: '', text }] });
}

async function hearReply(content: string, run: RunTask): Promise<void> {
  const reply = JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] });
  const server = await startMirror((_, response) => response.end(reply));
  const llm = { provider: 'openai-compatible', url: `${server.url}/v1`, model: 'any' } as const;
  await run('test_llm', llm).finally(() => server.close());
}

async function entriesOf(count: number, run: RunTask) {
  const report = await checkAgainst(CLAIM, run);
  const made_at = '2026-01-15T12:00:00Z';
  return listOf(count, (n) => ({ version: 1, id: String(n).padStart(16, '0'), made_at, report }));
}

const files = Object.entries(SAMPLE_FILES).map(([name, make]): [string, Input] => [
  name,
  {
    count: FILE_COUNTS[name] ?? USUAL_FILE_COUNT,
    async prepare(count) {
      const bytes = Buffer.from(make(count));
      return { bytes: bytes.length, work: () => readDocuments(name, bytes) };
    },
  },
]);

export const INPUTS: Record<string, Input> = {
  ...Object.fromEntries(files),
  'a text, for its claims': engineInput(700, prose, (text, run) => run('find_claims', { text })),
  'evidence for a claim': engineInput(10_000, prose, checkAgainst),
  'a text to anonymise': engineInput(1400, prose, (text, run) => run('anonymize', { text })),
  'a document for the library': engineInput(10_000, prose, (text, run) =>
    run('add_documents', [{ id: 'long', title: '', text }]),
  ),
  "an LLM's reply": engineInput(20_000, (count) => `${prose(count)}{"ok": true}`, hearReply),
  'a list of domains': engineInput(
    2000,
    (count) => listOf(count, (n) => ({ domain: `site-${count - n}.example`, standing: 'demoted' })),
    (domains, run) => run('import_domains', JSON.stringify({ version: 1, domains })),
  ),
  'a backup of the history': engineInput(100, entriesOf, (entries, run) =>
    run('restore_history', { text: entries.map((entry) => JSON.stringify(entry)).join('\n') }),
  ),
  'a report to verify': engineInput(200, entriesOf, (entries, run) =>
    run('verify', { report: { entries } }),
  ),
};
