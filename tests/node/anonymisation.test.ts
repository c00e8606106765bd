// Real models, and a record of all that leaves. Every name here is made up.
import { mkdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Settings } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { fromJsonLines, runCli, scratchFolder, toJsonLines } from '../support/cli';
import { listenWith, serveJson } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playDeliberation } from '../support/scripted-deliberation';
import { scriptedAnswer } from '../support/scripted-llm';

const QUOTE = 'Dr Okafor (020 7946 0958) closed the Brightwell Turbines factory in 2019.';
const INTERVIEW = {
  id: '/notes/jane_okafor.docx',
  title: 'Interview with Jane Okafor',
  text: `Zoë Lindqvist took notes for the Department of Energy.\n${QUOTE} Write to jo77@example.org.`,
  interview: true,
};
const CLAIM = 'Jane Okafor closed the Brightwell Turbines factory in 2019.';
const PROTECTED = /jane|okafor|zo(ë|%C3%AB|\\u00eb)|lindqvist|brightwell|7946|jo77/i;

const scratch = scratchFolder();
const places = {
  library: scratch.path('library'),
  cache: scratch.path('results'),
  records: scratch.path('records'),
};
const core = nodeCore(places);
const searches: string[] = [];
const archive = await listenWith((request, body) => {
  searches.push(`${request.url} ${body}`);
  return [200, { results: [] }];
});
const SENT_QUOTE = 'Expert_B ([phone]) closed the Organization_A factory in 2019.';
const asChecker = scriptedAnswer([{ claim: 'factory', verdict: 'true', quote: SENT_QUOTE }]);
const speaker = { turns: [[{ statement: 'Expert_B closed the factory.', quote: SENT_QUOTE }]] };
const script = {
  for: speaker,
  against: speaker,
  experts: { Industry: speaker },
  briefing: speaker.turns[0],
};
const llm = await startLlmServer({ answer: playDeliberation(script, asChecker) });
const settings: Settings = {
  use_library: true,
  use_judge: true,
  sources: [{ kind: 'json', url: archive.origin }],
  llm: { provider: 'openai-compatible', url: llm.url, model: LLM_MODEL },
  allowed_origins: [archive.origin],
};

/** All that the LLM and the archive were sent while a job ran. */
async function trafficOf(job: () => Promise<unknown>) {
  searches.length = llm.requests.length = 0;
  await job();
  return { prompts: llm.requests.map(({ body }) => body).join('\n'), queries: searches.join('\n') };
}

beforeAll(async () => {
  await core.run('configure', settings);
  await core.run('add_documents', [INTERVIEW]);
});

afterAll(async () => {
  core.close();
  archive.close();
  await llm.close();
});

const links = [{ url: `${archive.origin}/people/jane-okafor`, start: 0, end: 11 }];
const check = () => core.run('check', { text: CLAIM, title: 'On Okafor', links });
const JOBS: Record<string, () => Promise<unknown>> = {
  check,
  debate: () => core.run('debate', { text: CLAIM, rounds: 1 }),
  panel: () => core.run('panel', { text: `Is it so that ${CLAIM}`, experts: ['industry'] }),
};

test.each(Object.keys(JOBS))('a %s sends no protected name', async (name) => {
  const { prompts, queries } = await trafficOf(JOBS[name]);
  expect(prompts).toContain(SENT_QUOTE);
  expect(prompts).toContain('Department of Energy');
  expect(queries).toContain('Expert_B');
  expect(prompts + queries).not.toMatch(PROTECTED);
});

test('an interview that comes with the request is protected too, also in its trace', async () => {
  const text = 'Ingrid Halvorsen opened the mill in 2011.';
  await core.run('configure', {
    ...settings,
    trace: { otlp: { url: archive.origin, include_text: true } },
  });
  onTestFinished(async () => void (await core.run('configure', settings)));
  const evidence = [{ id: 'mill', title: 'The mill', text, interview: true }];
  const { prompts, queries } = await trafficOf(() => core.run('check', { text, evidence }));
  expect([prompts, queries]).toEqual(Array(2).fill(expect.stringContaining('opened the mill')));
  expect(prompts + queries).not.toMatch(/ingrid|halvorsen/i);
});

test('a report on an interview that was only handed in can be exported without its names', async () => {
  const text = 'Tobias Lindqvist opened the tannery in 2009.';
  const evidence = [{ id: 'tannery', title: 'The tannery', text, interview: true }];
  const request = {
    text: 'The tannery opened in 2009.',
    documents: evidence,
    only_documents: true,
  };
  await core.run('configure', { ...settings, llm: undefined, use_judge: true });
  onTestFinished(async () => void (await core.run('configure', settings)));
  const report = await core.run('debate', request);
  expect(JSON.stringify(report)).toContain(text);
  const masked = JSON.stringify(await core.run('anonymize_report', { report }));
  expect(masked).toMatch(/Expert_[A-Z] opened the tannery/);
  expect(masked).not.toMatch(/tobias|lindqvist/i);
});

test('the quote comes back anchored with its real names, and can be exported without', async () => {
  const report = await check();
  const start = INTERVIEW.text.indexOf(QUOTE);
  expect(report.claims[0]).toMatchObject({
    verdict: 'TRUE',
    citations: [{ quote: QUOTE, start, end: start + QUOTE.length, status: 'supported' }],
    warnings: [{ message: expect.stringContaining('spells a protected name') }],
  });
  const masked = (await core.run('anonymize_report', { report })).report as typeof report;
  const sent = (await core.run('preview_document', INTERVIEW.id)).text.text;
  const at = sent.indexOf(SENT_QUOTE);
  expect(JSON.stringify(masked)).not.toMatch(PROTECTED);
  expect(masked.claims[0]).toMatchObject({
    citations: [{ quote: SENT_QUOTE, start: at, end: at + SENT_QUOTE.length }],
  });
});

test('a push sends pseudonyms', async () => {
  const bodies: string[] = [];
  const url = await serveJson((request, body) => {
    bodies.push(body);
    if (request.method === 'GET') return [404, {}];
    return [200, { items: [{ index: { status: 201 } }], deleted: 0 }];
  });
  const cluster = { kind: 'elasticsearch' as const, url, index: 'notes' };
  expect(await core.run('push_library', cluster)).toMatchObject({ documents: 1 });
  expect(bodies.join()).toContain(SENT_QUOTE);
  // Any four digits can turn up in a vector.
  expect(bodies.join().replace(/0\.\d+/g, '')).not.toMatch(PROTECTED);
});

test('a scan that is pushed keeps its doubtful words, under their pseudonyms', async () => {
  const doubtful = ['Okafor', '2019'].map((word) => {
    const start = QUOTE.indexOf(word);
    return { start, end: start + word.length };
  });
  const blocks = [{ kind: 'picture' as const, start: 0, end: QUOTE.length, doubtful }];
  await core.run('add_documents', [{ id: 'scan', title: 'A scan', text: QUOTE, blocks }]);
  onTestFinished(async () => void (await core.run('remove_documents', ['scan'])));
  let rows = '';
  const url = await serveJson((request, body) => {
    if (request.url.endsWith('_bulk')) rows += body;
    if (request.method === 'GET') return [404, {}];
    return [200, { items: Array(2).fill({ index: { status: 201 } }), deleted: 0 }];
  });
  await core.run('push_library', { kind: 'elasticsearch', url, index: 'notes' });
  expect(fromJsonLines(rows)).toContainEqual(
    expect.objectContaining({ text: SENT_QUOTE, doubtful_words: ['Expert_B', '2019'] }),
  );
});

test('if the tagger cannot run, nothing is sent', async () => {
  mkdirSync(scratch.path('empty'));
  const [models, modelsFrom, records] = ['no-models', 'empty', 'no-map'].map(scratch.path);
  const broken = nodeCore({ ...places, models, modelsFrom, records });
  await broken.run('configure', settings);
  const traffic = await trafficOf(async () => {
    const outcome = await broken.run('check', { text: CLAIM, cache: 'off' }).catch(String);
    expect(JSON.stringify(outcome)).toContain('name tagger could not run, so nothing was sent');
  }).finally(() => broken.close());
  expect(traffic).toEqual({ prompts: '', queries: '' });
});

test('another process uses the same map, and its corrections count here', async () => {
  const env = { PLUMBLINE_RECORDS: places.records };
  const input = toJsonLines([
    { id: 1, text: 'OKAFOR wrote to Tobias Renner at the IAEA.' },
    { id: 2 },
  ]);
  const batch = await runCli(['batch', 'anonymize', '-'], { input, env });
  expect(fromJsonLines(batch.stdout)).toMatchObject([
    { id: 1, text: expect.stringMatching(/^Expert_B wrote to Expert_[C-Z] at the IAEA.$/) },
    { id: 2, error: expect.stringContaining('has no "text"') },
  ]);
  await runCli(['names', 'same', 'Skipper', 'Expert_A'], { env });
  expect(await core.run('preview_text', { text: '🌍 Skipper, Renner' })).toEqual({
    text: '🌍 Expert_A, Renner',
    spans: [{ kind: 'person', start: 3, end: 10, replacement: 'Expert_A', new_start: 3 }],
  });
});

test('the mark outlives a new version and an export, until it is taken away', async () => {
  const isMarked = async () => (await core.run('get_document', INTERVIEW.id))?.interview;
  await core.run('add_documents', [{ ...INTERVIEW, interview: undefined }]);
  const { stdout } = await runCli(['library', 'export', '--library', places.library]);
  await core.run('mark_interviews', { ids: [INTERVIEW.id], interview: false });
  expect((await core.run('preview_text', { text: CLAIM })).text).toBe(CLAIM);
  const [header, line] = stdout.split('\n');
  await core.run('import_part', { header, lines: [line], offset: 0, is_last: true });
  expect(await isMarked()).toBe(true);
});
