// A report passes as it was made, and fails once anything that matters is changed.
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { DebateReport, Finding, PanelReport, Report } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { fromJsonLines, runCli, scratchFolder } from '../support/cli';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { playDeliberation, SAMPLE_MOTION, SAMPLE_QUESTION } from '../support/scripted-deliberation';

const documents = fromJsonLines(readFileSync('www/sample-library.jsonl', 'utf8'));
const scratch = scratchFolder();
const core = nodeCore({ cache: scratch.path('results'), records: scratch.path('records') });
let check: Report, debate: DebateReport, panel: PanelReport;

const verify = (report: unknown) => core.run('verify', { report });
const faultsOf = async (report: unknown) =>
  (await verify(report)).faults.map(({ text }) => text).join('\n');

function changed<T>(report: T, change: (copy: T) => unknown): T {
  const copy = structuredClone(report);
  change(copy);
  return copy;
}

beforeAll(async () => {
  const text =
    'The Saltmarsh Bridge opened in June 1932. The Ammer flood barrier cost £84 million to build.';
  check = await core.run('check', { text, evidence: documents });
  const server = await startLlmServer({ answer: playDeliberation() });
  const llm = { provider: 'openai-compatible' as const, url: server.url, model: LLM_MODEL };
  await core.run('configure', { use_library: false, sources: [], llm, use_judge: true });
  debate = await core.run('debate', { text: SAMPLE_MOTION, documents, rounds: 1 });
  panel = await core.run('panel', { text: SAMPLE_QUESTION, documents, experts: ['finance'] });
  await server.close();
});
afterAll(() => core.close());

test("each kind of report passes as it is, and the LLM's part is listed as not repeatable", async () => {
  expect(check.claims).toMatchObject([{ verdict: 'TRUE' }, { verdict: 'FALSE' }]);
  expect(await verify(check)).toMatchObject({ passed: true, readings: 3, not_repeatable: [] });
  for (const report of [debate, panel]) {
    const { faults, readings, not_repeatable } = await verify(report);
    expect(faults).toEqual([]);
    expect(readings).toBeGreaterThan(0);
    expect(not_repeatable.at(-1)?.text).toContain('An LLM');
  }
});

type Change = (claim: Finding & { text: string }) => unknown;
const everywhere =
  (from: string, to: string): Change =>
  (claim) =>
    Object.assign(claim, JSON.parse(JSON.stringify(claim).replaceAll(from, to)));

test.each<[string, Change, string]>([
  [
    'a quote',
    ({ citations: [cited] }) => (cited.quote = cited.quote.replace('1932', '1933')),
    'does not stand',
  ],
  ['the claim', (claim) => (claim.text = claim.text.replace('1932', '1933')), 'other words'],
  [
    'the claim wherever it stands',
    everywhere('opened in June 1932', 'opened in June 1933'),
    'fails the audit',
  ],
  [
    'the meaning of the source',
    everywhere('bridge opened to', 'bridge closed to'),
    'fails the audit',
  ],
  ['the verdict', (claim) => (claim.verdict = 'FALSE'), 'does not follow'],
  ['the verdict, to UNCERTAIN', (claim) => (claim.verdict = 'UNCERTAIN'), 'no doubt'],
  ['the citations', (claim) => (claim.citations = []), 'does not follow'],
  ['the confidence', (claim) => (claim.confidence = 1), 'confidence of 1'],
  ['the count of sources', (claim) => (claim.sourcing = 'Two independent sources'), 'its sources'],
  ['a number in the reason', (claim) => (claim.reason += ' It is 640 m long.'), '640'],
])('a change to %s is found', async (_, change, fault) => {
  const claims = changed(check.claims.slice(0, 1), ([claim]) => change(claim as never));
  expect(await faultsOf({ ...check, claims })).toContain(fault);
});

test('a report names its policy and its judge, and one under other rules is not held to these', async () => {
  expect(check).toMatchObject({
    policy: expect.any(String),
    judge: expect.stringContaining('DeBERTa'),
  });
  const older = (change: Change) => ({
    ...changed(check, ({ claims }) => change(claims[0] as never)),
    policy: 'earlier',
  });
  expect(
    await verify(older(everywhere('opened in June 1932', 'opened in June 1933'))),
  ).toMatchObject({
    passed: true,
    conclusions: 2,
    unrepeated: 1,
    not_repeatable: expect.arrayContaining([
      expect.objectContaining({ text: expect.stringContaining('other rules') }),
    ]),
  });
  expect(await faultsOf(older(({ citations: [cited] }) => (cited.quote += ' Truly.')))).toContain(
    'does not stand',
  );
});

test('a raised score, and a failed claim that is marked supported, are found', async () => {
  const raised = changed(debate, ({ jury }) => (jury!.scorecards[0].evidence_quality.value = 99));
  expect(await faultsOf(raised)).toContain('computed scores');
  const whitewashed = changed(panel, ({ experts: [{ claims }] }) => {
    claims[1].status = claims[1].citations[0].status = 'supported';
  });
  expect(await faultsOf(whitewashed)).toMatch(
    /does not follow from its audit[^]*faithfulness rate/,
  );
});

test('the command exits with 1 for a fault, and for what is no report', async () => {
  const forged = JSON.stringify({ ...check, claims: [{ ...check.claims[0], citations: [] }] });
  const [failed, garbage] = await Promise.all(
    [forged, '{"claims": 3}'].map((input) => runCli(['verify', '-'], { input })),
  );
  expect(failed).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/The report has 2 faults[^]*TRUE does not follow[^]*disclosure/),
  });
  expect(garbage).toMatchObject({ code: 1, stderr: expect.stringContaining('not a report') });
});
