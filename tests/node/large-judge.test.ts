// The only tests that run the large judge.
import { expect, test } from 'vitest';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';
import { runCli, scratchFolder } from '../support/cli';
import { homeWith } from '../support/homes';
import { freshWasm } from '../support/in-thread';
import { digest, expectSameOdds, referencePairs, referenceRows } from '../support/reference';

const scratch = scratchFolder();
const SLOW = { timeout: 600_000 };

test(
  'it reads the same tokens as Python transformers, and gives the same label',
  SLOW,
  async () => {
    const { wasm } = await freshWasm();
    const store = new FileStore(modelsFolder());
    const models = new wasm.ModelRunner(store, { keep_downloads: true }, () => {});
    const pairs = referencePairs();
    const expected = referenceRows<{ ids: string; odds: number[] }>('large-judge');
    for (const [row, { evidence, statement }] of pairs.entries()) {
      const ids = await models.token_ids('large_judge', evidence, statement);
      expect.soft(digest(ids), statement).toBe(expected[row]!.ids);
    }
    expectSameOdds(await models.judge('large_judge', pairs), expected);
  },
);

test('the command line checks with it unasked, and verifies with it', SLOW, async () => {
  const library = ['--library', scratch.path('library')];
  await runCli(['library', 'add', 'www/sample-library.jsonl', ...library]);
  const input = 'The Ammer flood barrier cost £84 million to build.';
  const check = (PLUMBLINE_JUDGE?: string) =>
    runCli(['check', '-', '--sources', 'library', ...library, '--json'], {
      input,
      env: { PLUMBLINE_JUDGE, PLUMBLINE_RESULTS: scratch.path('results') },
    });
  const light = await check('light');
  const large = await check();
  expect(large.stderr).not.toContain('light judge');
  expect(JSON.parse(large.stdout)).toMatchObject({
    judge: expect.stringContaining('v3-large'),
    claims: [{ verdict: 'FALSE', cached: false }],
  });

  const verify = async (report: string, env: NodeJS.ProcessEnv) =>
    JSON.parse((await runCli(['verify', '-', '--json'], { input: report, env })).stdout);
  const whole = await verify(large.stdout, { PLUMBLINE_JUDGE: 'light' });
  expect(whole).toMatchObject({ passed: true, conclusions: 1, unrepeated: 0 });
  // Each report is read by the judge that made it, whichever is named. Another would leave more unchecked.
  expect(await verify(light.stdout, { PLUMBLINE_JUDGE: 'large' })).toMatchObject({
    passed: true,
    unchecked: whole.unchecked,
  });
  const elsewhere = homeWith(scratch.path('home'), ['embedder', 'ranker', 'judge']);
  const partly = await verify(large.stdout, elsewhere);
  expect(partly.passed).toBe(true);
  expect(partly.unchecked.length).toBeGreaterThan(whole.unchecked.length);
});
