// What a new user can do while the models are still on their way.
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Finding, Role } from '../../pkg/core-types';
import type { CoreOptions } from '../../pkg/runtime/core';
import { nodeCore } from '../../pkg/runtime/node';
import { type Handler, startMirror } from '../../scripts/lib/mirror';
import { AUDIT, RIGHT } from '../support/barrier-story';
import { scratchFolder } from '../support/cli';
import { homeWith } from '../support/homes';
import { LLM_MODEL, type Question, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';

const scratch = scratchFolder();
const SETTINGS = { use_library: false, use_judge: true, sources: [] };
const REQUEST = {
  text: RIGHT,
  one_claim: true,
  evidence: [{ id: 'audit', title: 'Audit', text: AUDIT }],
};

function coreWith(name: string, options: Partial<CoreOptions> = {}) {
  const [cache, records] = ['results', 'records'].map((it) => scratch.path(`${name}-${it}`));
  const core = nodeCore({ cache, records, ...options });
  onTestFinished(() => core.close());
  return core;
}

function modelsWith(name: string, roles: Role[]): string {
  return join(homeWith(scratch.path(name), roles).PLUMBLINE_HOME, 'models');
}

async function mirror(handler?: Handler): Promise<string> {
  const { url, close } = await startMirror(handler);
  onTestFinished(close);
  return url;
}

/** It answers nothing until it is told to give up. */
async function stalledMirror() {
  const asked: string[] = [];
  let giveUp: () => void;
  const givenUp = new Promise<void>((resolve) => (giveUp = resolve));
  const url = await mirror(async (request, response) => {
    asked.push(request.url);
    await givenUp;
    response.writeHead(404).end();
  });
  return {
    url,
    giveUp,
    isAskedFor: (model: RegExp) => expect.poll(() => asked.join()).toMatch(model),
  };
}

async function llmThat(answer: (question: Question) => unknown) {
  const { url, close } = await startLlmServer({ answer });
  onTestFinished(close);
  return { provider: 'openai-compatible' as const, url, model: LLM_MODEL };
}

test('an LLM in good standing does not wait for the judge, and says so', async () => {
  const hub = await stalledMirror();
  const llm = await llmThat(scriptedAnswer([{ claim: 'barrier', verdict: 'true', quote: RIGHT }]));
  const models = modelsWith('early', ['embedder', 'ranker']);
  const early = coreWith('early', { models, modelsFrom: hub.url });
  await early.run('configure', { ...SETTINGS, llm });
  const report = await early.run('check', REQUEST);
  const remarks = [expect.stringContaining('judge')];
  expect(report.claims).toMatchObject([{ verdict: 'TRUE', decider: 'llm', remarks }]);
  await hub.isAskedFor(/deberta/i);
  expect((await early.run('check', REQUEST)).claims).toMatchObject([{ cached: false }]);

  // The same user, once the judge is there.
  const later = coreWith('early');
  await later.run('configure', { ...SETTINGS, llm });
  expect(await later.run('verify', { report })).toMatchObject({ passed: true, faults: [] });
  const check = async () => (await later.run('check', REQUEST)).claims[0] as Finding;
  const full = await check();
  expect([full.verdict, full.cached, full.remarks ?? []]).toEqual(['TRUE', false, []]);
  expect(await check()).toMatchObject({ cached: true });
});

test('one that failed the exam waits for the judge', async () => {
  const hub = await stalledMirror();
  const script = scriptedAnswer([]);
  const llm = await llmThat((question) => ({ ...script(question), verdict: 'false' }));
  const models = modelsWith('failed', ['embedder', 'ranker']);
  const core = coreWith('failed', { models, modelsFrom: hub.url });
  await core.run('configure', { ...SETTINGS, llm });
  expect(await core.run('examine_llm', llm)).toMatchObject({ passed: false });
  const checking = core.run('check', REQUEST);
  await hub.isAskedFor(/deberta/i);

  // It arrives as if another process had installed it, which spares this test the download.
  modelsWith('failed', ['judge']);
  hub.giveUp();
  expect((await checking).claims).toMatchObject([{ verdict: 'TRUE', decider: 'judge' }]);
});

test('while the embedder is on its way, the library is searched by its words', async () => {
  const hub = await stalledMirror();
  const library = scratch.path('library');
  cpSync('tests/fixtures/stored-by-0.1/library', library, { recursive: true });
  const models = modelsWith('searching', []);
  const core = coreWith('searching', { models, library, modelsFrom: hub.url });
  const preparing = core.run('prepare_models', null);
  await hub.isAskedFor(/all-MiniLM/i);
  const hits = await core.run('search_library', { text: 'flood barrier' });
  expect(hits[0]).toMatchObject({ doc_id: 'sample/flood-barrier-audit' });

  hub.giveUp();
  await expect(preparing).rejects.toMatchObject({ failure: { kind: 'model' } });
});

test('weights that are wrong in their last byte leave no model', async () => {
  const honest = await mirror();
  let isTampering = true;
  const modelsFrom = await mirror(async ({ url, headers: { range } }, response) => {
    const real = await fetch(honest + url, { headers: range ? { range } : {} });
    const bytes = Buffer.from(await real.arrayBuffer());
    const [, last = 0, size = 1] = /-(\d+)\/(\d+)/.exec(real.headers.get('content-range')) ?? [];
    if (isTampering && url.endsWith('.safetensors') && Number(last) + 1 === Number(size))
      bytes[bytes.length - 1] ^= 0x80;
    response.writeHead(real.status, Object.fromEntries(real.headers)).end(bytes);
  });
  const models = modelsWith('tampered', ['ranker', 'judge']);
  const core = coreWith('tampered', { models, modelsFrom });
  await core.run('configure', { ...SETTINGS, use_judge: false });
  const isInstalled = async () =>
    (await core.run('setup_info', null)).models.find(({ role }) => role === 'embedder').installed;
  await expect(core.run('prepare_models', null)).rejects.toMatchObject({
    failure: { kind: 'model', message: expect.stringContaining('checksum') },
  });
  expect(await isInstalled()).toBe(false);
  expect(readdirSync(models)).not.toContain('embedder.manifest');

  isTampering = false;
  await core.run('prepare_models', null);
  expect(await isInstalled()).toBe(true);
});
