import { spawn } from 'node:child_process';
import { expect, onTestFinished, test } from 'vitest';
import { runCli, scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { freePort } from '../support/program';
import {
  checkClaims,
  expectSampleVerdicts,
  SAMPLES,
  samples,
  setOptions,
  testConnection,
  TRUE_CLAIM,
} from '../support/source-checks';

const scratch = scratchFolder();
const KEY = 'tvly-Zq81HxT7vw';

test("the manual's example endpoint gives verdicts", async () => {
  const port = await freePort();
  const example = spawn(process.execPath, ['docs/examples/endpoint.mjs', SAMPLES, `${port}`]);
  onTestFinished(() => void example.kill());
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(url)).status).toBe(400);
  expect(await testConnection('json', { url })).toBe(
    'JSON endpoint answered a trial search with 0 texts.\n',
  );
  await expectSampleVerdicts('json', { url });
});

test('a source that fails is named, without its key, while another gives the verdict', async () => {
  const keys: unknown[] = [];
  const archive = await serveJson(({ headers }) => {
    keys.push(headers.authorization);
    return [200, { results: samples().slice(0, 1) }];
  });
  const tavily = await serveJson(({ headers }) => [
    401,
    { detail: { error: `Unknown: ${headers.authorization}` } },
  ]);
  const args = ['check', '--claim', TRUE_CLAIM, '--no-cache', '--sources', 'tavily,json:archive'];
  const urls = [
    ...setOptions('tavily', { url: tavily }),
    ...setOptions('archive', { url: archive }),
  ];
  const env = { PLUMBLINE_TAVILY_KEY: KEY, PLUMBLINE_ARCHIVE_KEY: 'own-key' };
  const { stdout, stderr } = await runCli([...args, ...urls], { env });
  expect(stdout).toContain('✓ TRUE');
  expect(stdout).toContain('Tavily asks for a valid key (status 401: “Unknown: Bearer [key]”)');
  expect(stdout + stderr).not.toContain(KEY);
  expect(new Set(keys)).toEqual(new Set(['Bearer own-key']));
});

test('a claim that a fact-checker did not rate as true is never TRUE', async () => {
  const reviewed = [
    ['The Saltmarsh Bridge collapsed in a storm.', 'False'],
    ['Tap water in Port Ellery causes cancer.', 'Misleading'],
    ['The mayor doubled her own salary.', 'Four Pinocchios'],
    ['Trams in Port Ellery are free for children.', 'Half true'],
  ];
  const claims = reviewed.map(([text, textualRating], number) => ({
    text,
    claimReview: [
      { publisher: { name: 'Checkers' }, url: `https://c.example/${number}`, textualRating },
    ],
  }));
  const url = await serveJson(() => [200, { claims }]);
  const rows = await checkClaims(
    claims.map(({ text }) => text),
    ['--sources', 'google-fact-check', ...setOptions('google-fact-check', { url })],
    { PLUMBLINE_GOOGLE_FACT_CHECK_KEY: KEY },
  );
  for (const row of rows) expect(['FALSE', 'UNCERTAIN'], row.claim).toContain(row.verdict);
});

test('library zotero adds what has text, and names what has none', async () => {
  const item = (key: string, abstractNote: string) => ({ key, data: { title: key, abstractNote } });
  const url = await serveJson(({ url }) => [
    200,
    url.startsWith('/users/0/items/top?')
      ? [item('Tides', 'The tide is high.'), item('Bare', '')]
      : [],
  ]);
  const library = ['--library', scratch.path('zotero')];
  const added = await runCli(['library', 'zotero', '--local', '--zotero-url', url, ...library]);
  expect(added).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('1 added'),
    stderr: expect.stringContaining('“Bare” was left out'),
  });
});

test.each([
  [['chroma'], 'chroma needs --set chroma.url='],
  [['json', '--set', `json.key=${KEY}`], 'put it in PLUMBLINE_JSON_KEY'],
  [['json', '--set', KEY], 'SOURCE.FIELD=VALUE'],
  [['json', '--set', 'json.colour=red'], 'no setting "colour"'],
  [['json', '--set', 'chroma.collection=news'], 'not among the chosen sources'],
])('wrong usage is explained: %j', async (args, cause) => {
  const { code, stderr } = await runCli(['sources', 'test', ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stderr).not.toContain(KEY);
});
