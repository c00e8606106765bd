// The real tagger, and a record of all that leaves. Every name here is made up.
import { afterAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import type { Failure } from '../../pkg/core-types';
import { toFailure } from '../../pkg/failure';
import { nodeCore } from '../../pkg/runtime/node';
import { runCli, scratchFolder, toJsonLines } from '../support/cli';
import { listenWith } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playDeliberation } from '../support/scripted-deliberation';
import { scriptedAnswer } from '../support/scripted-llm';

const CLAIM = 'Annegret Brandhuber hat die Fabrik im Jahr 2019 geschlossen.';
const TEXT = `${CLAIM} Das hat mir der kleine wastl am Montag erzählt, und er ist nicht mehr dort.`;
const INTERVIEW = { id: 'talk', title: 'Das Werk', text: TEXT, interview: true };
const PROTECTED = /annegret|brandhuber|wastl/i;

const scratch = scratchFolder();
const searches: string[] = [];
const archive = await listenWith((request, body) => {
  searches.push(`${request.url} ${body}`);
  return [200, { results: [] }];
});
const silent = { turns: [[]] };
const script = { for: silent, against: silent, experts: { Industry: silent }, briefing: [] };
const llm = await startLlmServer({ answer: playDeliberation(script, scriptedAnswer([])) });
const LLM = { provider: 'openai-compatible' as const, url: llm.url, model: LLM_MODEL };
const SOURCE = { kind: 'json', url: archive.origin };
const WITH_LLM = ['--llm-url', llm.url, '--llm-model', LLM_MODEL];

const traffic = () => [...searches, ...llm.requests.map(({ body }) => body)].join('\n');
beforeEach(() => void (searches.length = llm.requests.length = 0));
afterAll(async () => {
  archive.close();
  await llm.close();
});

/** The model exam is Plumbline's own words, and may be sent. */
const expectNothingSent = () => expect(traffic()).not.toMatch(/Fabrik|2019 geschl|Montag|wastl/);

function expectPseudonyms() {
  expect(traffic()).toMatch(/Expert_\w+ hat die Fabrik/);
  expect(traffic()).not.toMatch(PROTECTED);
}

async function coreWith(name: string) {
  const [library, cache, records] = ['library', 'results', 'records'].map((it) =>
    scratch.path(`${name}-${it}`),
  );
  const core = nodeCore({ library, cache, records });
  onTestFinished(() => core.close());
  await core.run('configure', { use_library: true, use_judge: true, sources: [SOURCE], llm: LLM });
  return core;
}

/** The id in the refusal, whether the job fails or its result tells of it. */
async function refusedId(job: Promise<unknown>): Promise<string> {
  const outcome = JSON.stringify(await job.catch((error): Failure => toFailure(error)));
  expect(outcome).toContain('“Das Werk” has text in German');
  return /"confirm_names","id":"(\w+)"/.exec(outcome)[1];
}

test('one in the library stops every way out, until its names are confirmed', async () => {
  const core = await coreWith('shelved');
  await core.run('add_documents', [INTERVIEW]);
  const check = () => core.run('check', { text: CLAIM });
  const id = await refusedId(check());
  await refusedId(core.run('debate', { text: CLAIM, rounds: 1 }));
  await refusedId(core.run('panel', { text: CLAIM, experts: ['industry'] }));
  await refusedId(core.run('anonymize', { text: CLAIM }));
  await refusedId(core.run('anonymize_report', { report: { text: CLAIM } }));
  await refusedId(core.run('push_library', { kind: 'opensearch', url: archive.origin }));
  expect(searches).toEqual([]);
  expectNothingSent();

  const [{ names }] = await core.run('review_names', { id });
  expect(names).toContainEqual({ name: 'Annegret Brandhuber', kind: 'person', is_guess: false });
  const remove = names.map(({ name }) => name).filter((name) => !PROTECTED.test(name));
  await core.run('confirm_names', { id, add: [{ name: 'wastl', kind: 'person' }], remove });
  await check();
  expectPseudonyms();

  await core.run('add_documents', [{ ...INTERVIEW, text: `${TEXT} Auch Lechner war dabei.` }]);
  expect(await refusedId(check())).not.toBe(id);
  expect((await core.run('list_names', null)).unconfirmed).toHaveLength(1);
});

test('one that a private window hands in is confirmed in memory alone', async () => {
  const core = await coreWith('private');
  const request = { text: CLAIM, rounds: 1, documents: [INTERVIEW], is_private: true };
  const id = await refusedId(core.run('debate', request));
  expectNothingSent();
  const [{ names }] = await core.run('review_names', { id });
  const remove = names.map(({ name }) => name).filter((name) => !PROTECTED.test(name));
  await core.run('confirm_names', { id, add: [{ name: 'wastl', kind: 'person' }], remove });
  await core.run('debate', request);
  expectPseudonyms();
  expect(await core.run('list_names', null)).toMatchObject({ names: [], unconfirmed: [] });
});

test('the command line says how to confirm one that is handed to a draft', async () => {
  const env = { PLUMBLINE_RECORDS: scratch.path('cli-records') };
  const file = scratch.write('werk.txt', `${TEXT} Sonst hat sich in der Stadt nicht viel getan.`);
  const story = scratch.write('story.txt', 'Brandhuber hat die Fabrik schon 2018 geschlossen.');
  const draft = () =>
    runCli(['draft', story, '--document', file, '--interview', '--no-history', ...WITH_LLM], {
      env,
    });
  const refused = await draft();
  expect(refused.stdout + refused.stderr).toMatch(/has text in German.*names review/);
  expectNothingSent();

  const { stdout } = await runCli(['names', 'review', file, '--json'], { env });
  const found: string[] = JSON.parse(stdout).interviews[0].names.map(({ name }) => name);
  const changes = ['--add', 'wastl', '--remove', ...found.filter((it) => !PROTECTED.test(it))];
  expect(await runCli(['names', 'confirm', file, ...changes], { env })).toMatchObject({ code: 0 });
  await draft();
  expectPseudonyms();
  const input = toJsonLines([{ id: 1, text: 'Ask wastl.' }]);
  expect((await runCli(['batch', 'anonymize', '-'], { input, env })).stdout).not.toMatch(PROTECTED);
});

test('the API confirms one beforehand', async () => {
  const records = process.env.PLUMBLINE_RECORDS;
  process.env.PLUMBLINE_RECORDS = scratch.path('api-records');
  onTestFinished(() => void (process.env.PLUMBLINE_RECORDS = records));
  const plumbline = createPlumbline({ sources: [], llm: LLM });
  onTestFinished(() => plumbline.close());
  const check = () => plumbline.check(CLAIM, { evidence: [INTERVIEW], cache: 'off' });
  await refusedId(check());
  expectNothingSent();
  const [{ id, names }] = await plumbline.names.review({ interviews: [INTERVIEW] });
  const remove = names.map(({ name }) => name).filter((name) => !PROTECTED.test(name));
  await plumbline.names.confirm(id, { add: ['wastl'], remove });
  await check();
  expectPseudonyms();
  expect(await plumbline.names.review()).toEqual([]);
});
