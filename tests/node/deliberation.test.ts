// The real models, with a scripted LLM that tests the plumbing and never accuracy.
import { readFileSync, writeFileSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import type { Citation, DebateRequest, Document, JobEvent } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { fromJsonLines, runCli, scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playDeliberation, SAMPLE_MOTION, SAMPLE_QUESTION } from '../support/scripted-deliberation';

const SAMPLE = 'www/sample-library.jsonl';
const LIBRARY: Document[] = fromJsonLines(readFileSync(SAMPLE, 'utf8'));
const ONLY_SAMPLE = ['--document', SAMPLE, '--only-documents'];

const scratch = scratchFolder();
const core = nodeCore({ cache: scratch.path('results'), records: scratch.path('records') });
afterAll(() => core.close());

async function useLlm() {
  const server = await startLlmServer({ answer: playDeliberation() });
  onTestFinished(server.close);
  const llm = { provider: 'openai-compatible' as const, url: server.url, model: LLM_MODEL };
  await core.run('configure', { use_library: false, sources: [], llm, use_judge: true });
  return server;
}

const useNoLlm = () => core.run('configure', { use_library: false, sources: [], use_judge: true });

function citationsIn(value: unknown): Citation[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'quote' in value ? [value as Citation] : Object.values(value).flatMap(citationsIn);
}

function expectAnchored(report: object) {
  const real = citationsIn(report).filter(({ verbatim }) => verbatim);
  expect(real.length).toBeGreaterThan(0);
  for (const { doc_id, quote, start, end, passage, passage_start } of real) {
    expect(LIBRARY.find(({ id }) => id === doc_id)?.text.slice(start, end)).toBe(quote);
    expect(passage.slice(start - passage_start, end - passage_start)).toBe(quote);
  }
}

const stepOf = (event: JobEvent) => (event.type === 'deliberation' ? event.event : undefined);

test('a debate is estimated, held and audited', async () => {
  const server = await useLlm();
  const request: DebateRequest = {
    text: SAMPLE_MOTION,
    documents: LIBRARY,
    lenses: ['economist', 'historian'],
    audit_model: 'stronger',
  };
  const estimate = await core.run('estimate_debate', request);
  expect(server.requests).toEqual([]);
  const report = await core.run('debate', request);
  expect(report).toMatchObject({ kind: 'debate', version: 1, jury: { winner: 'proponent' } });
  expect(report.turns[3].arguments).toMatchObject([{ status: 'missing' }]);
  expect(report.coverage.is_thin).toBe(true);
  expectAnchored(report);
  expect(server.requests.length).toBeLessThanOrEqual(estimate.most);
  const modelsOf = (field: string) =>
    server.requests
      .filter(({ question }) => question?.schema?.required?.[0] === field)
      .map(({ body }) => JSON.parse(body).model);
  expect(modelsOf('marks')).toEqual(['stronger', 'stronger']);
  expect(new Set(modelsOf('arguments'))).toEqual(new Set([LLM_MODEL]));
  expect(server.requests.map(({ body }) => body).join()).not.toContain('sample/');
  const [job] = (await core.run('list_traces', null)).jobs;
  const { spans } = (await core.run('get_trace', job.id))!;
  const stages = spans.filter(({ kind, failure }) => kind === 'stage' && !failure);
  expect([job.subject, stages[0].name, stages.at(-1)?.name]).toEqual([
    SAMPLE_MOTION,
    'proponent, round 1',
    'jury',
  ]);
});

test('a paused debate searches what is added at once, and can be cancelled', async () => {
  await useNoLlm();
  const count = { id: 'count', title: 'Bridge count', text: 'The Saltmarsh Bridge is toll-free.' };
  const stop = new AbortController();
  const seen: string[] = [];
  let id = '';
  const onEvent = (event: JobEvent) => {
    const step = stepOf(event);
    if (step?.step === 'started') id = step.id;
    if (step?.step === 'added') seen.push(`${step.titles.join()}: ${step.passages}`);
    if (step?.step !== 'paused') return;
    if (seen.length > 0) stop.abort();
    else void core.run('steer_debate', { id, documents: [count] });
  };
  const request = { text: count.text, documents: LIBRARY.slice(3, 4), pause: true };
  await expect(core.run('debate', request, { onEvent, signal: stop.signal })).rejects.toMatchObject(
    { failure: { kind: 'cancelled' } },
  );
  expect(seen).toEqual(['Bridge count: 1']);
  await expect(core.run('steer_debate', { id, direction: 'continue' })).rejects.toThrow(/is over/);
});

test('without a key, a debate quotes both sides and names no winner', async () => {
  await useNoLlm();
  const documents = [
    { id: 'a', title: 'Ferry trust', text: 'The Osk ferry runs on Sundays throughout the year.' },
    { id: 'b', title: 'Timetable', text: 'The Osk ferry does not run on Sundays.' },
  ];
  const report = await core.run('debate', {
    text: 'Does the Osk ferry run on Sundays?',
    documents,
  });
  expect(report).toMatchObject({
    mode: 'quotation',
    jury: null,
    turns: [
      { arguments: [{ status: 'supported', citations: [{ doc_id: 'a', stance: 'supports' }] }] },
      { arguments: [{ status: 'supported', citations: [{ doc_id: 'b', stance: 'refutes' }] }] },
    ],
    contradictions: [{ between: ['for-1', 'against-1'], found_by: 'judge' }],
  });
});

test('without a key, a debate on a policy gives no side a sentence that takes none', async () => {
  await useNoLlm();
  const [benefit, drawback, neither] = [
    'The Osk tram line will create 400 jobs.',
    'The Osk tram line has left the town with heavy debts.',
    'The Osk tram line would run from the harbour to the station.',
  ];
  const documents = [{ id: 'a', title: 'Trams', text: [benefit, drawback, neither].join('\n\n') }];
  const text = 'Osk should build the tram line.';
  expect(await core.run('debate', { text, documents })).toMatchObject({
    turns: [{ arguments: [{ statement: benefit }] }, { arguments: [{ statement: drawback }] }],
    background: [{ statement: neither }],
    notice: expect.stringMatching(/selection.*no winner/),
  });
});

test('a source that is left out is not asked', async () => {
  const asked: string[] = [];
  const sources = [];
  for (const name of ['first', 'second']) {
    const url = await serveJson(() => (asked.push(name), [200, { results: LIBRARY }]));
    sources.push({ kind: 'json' as const, name, url });
  }
  await core.run('configure', { use_library: false, sources, use_judge: true });
  await core.run('panel', { text: SAMPLE_QUESTION, experts: ['finance'], skip_sources: ['0'] });
  expect(new Set(asked)).toEqual(new Set(['second']));
});

test('bad requests are refused with their cause', async () => {
  await useNoLlm();
  const documents = LIBRARY;
  const refusals: [DebateRequest, RegExp][] = [
    [{ text: ' ? ', documents }, /is empty/],
    [{ text: 'word '.repeat(300), documents }, /limit is 1000/],
    [{ text: SAMPLE_MOTION, documents, rounds: 7 }, /1 to 6 rounds/],
    [{ text: SAMPLE_MOTION, documents, audit_model: 'big' }, /no LLM is set up/],
    [{ text: SAMPLE_MOTION, documents: [{ id: 'a', title: '', text: '' }] }, /has no text/],
    [{ text: SAMPLE_MOTION, documents: Array(1001).fill(LIBRARY[3]) }, /1001 documents/],
    [{ text: 'Die Brücke wurde im Jahr 1932 für den Verkehr geöffnet.', documents }, /Language/],
    [{ text: SAMPLE_MOTION }, /nothing to check against/],
  ];
  for (const [request, cause] of refusals)
    await expect(core.run('debate', request)).rejects.toThrow(cause);
});

test('the panel command prints a briefing, with the failed claim still in it', async () => {
  const server = await useLlm();
  const llm = ['--llm-url', server.url, '--llm-model', LLM_MODEL];
  const { code, stdout, stderr } = await runCli(['panel', SAMPLE_QUESTION, ...ONLY_SAMPLE, ...llm]);
  expect(code).toBe(0);
  expect(stderr.split('\n')[0]).toMatch(/^LLM calls: about \d+, and at most \d+/);
  expect(stdout).toMatch(/⚠ finance-2 .*£84 million\.\n(.*\n)*.*but the source has “£48 million”/);
  expect(stdout).toContain('75%: 3 of 4 claims passed the audit.');
  expect(stdout).not.toMatch(/doc_id|Kind: unknown/);
});

test('without a key, the panel command gives each expert its quotes', async () => {
  const { code, stdout } = await runCli(['panel', SAMPLE_QUESTION, ...ONLY_SAMPLE, '--json']);
  const report = JSON.parse(stdout);
  expect([code, report.kind, report.mode, report.briefing]).toEqual([
    0,
    'panel',
    'quotation',
    null,
  ]);
  const finance = report.experts.find(
    ({ seat }: { seat: { expert: string } }) => seat.expert === 'finance',
  );
  expect(citationsIn(finance)[0].quote).toContain('£48 million');
  expectAnchored(report);
});

test('without a key, a question of cost gets its rows with their units, and they are verified', async () => {
  const file = scratch.path('harbour.csv');
  writeFileSync(file, 'Work,Cost (£000)\nPiles,1200\nDeck,340\n');
  const ask = ['panel', 'What will the work cost?', '--document', file, '--only-documents'];
  const { stdout } = await runCli(ask);
  expect(stdout).toMatch(/not an answer[^]*several figures/);
  expect(stdout).toMatch(
    /✓ finance-1: With its figures in full: .*£1\.2 million\n.*“.*: 1200”\n.*row 2/,
  );
  expect(stdout).toMatch(/✓ finance-2: .*£340,000/);

  const report = JSON.parse((await runCli([...ask, '--json'])).stdout);
  expect((await core.run('verify', { report })).faults).toEqual([]);
  report.experts[0].claims[0].statement = 'Work: Piles; Cost (£000): £12 million';
  const { faults } = await core.run('verify', { report });
  expect(faults.map(({ text }) => text)).toContain('These are not the figures of its row.');
});

test.each([
  ['--rounds', '0'],
  ['--lens', 'astrologer'],
  ['--audit-model', 'big'],
])('debate %s %s is wrong usage', async (...option) => {
  expect((await runCli(['debate', SAMPLE_MOTION, ...ONLY_SAMPLE, ...option])).code).toBe(2);
});
