// Which judge is used. None of these runs the large one.
import { mkdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import { startMirror } from '../../scripts/lib/mirror';
import { NO_SOURCES, runCli, scratchFolder, toJsonLines } from '../support/cli';
import { homeWith } from '../support/homes';

const scratch = scratchFolder();
const LARGE = 'MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli';

describe('on the command line', () => {
  const row = {
    claim: 'The ferry to Holm is painted green.',
    evidence: ['The ferry to Holm is painted green.'],
  };
  const check = (env: NodeJS.ProcessEnv, ...options: string[]) =>
    runCli(['batch', 'check', '-', ...NO_SOURCES, ...options], { input: toJsonLines([row]), env });
  const withLight = homeWith(scratch.path('light'), ['embedder', 'ranker', 'judge']);
  const withNeither = homeWith(scratch.path('neither'), ['embedder', 'ranker']);

  test('whoever has only the light judge goes on with it, and is offered the large one', async () => {
    const { code, stdout, stderr } = await check(withLight);
    expect([code, JSON.parse(stdout).state]).toEqual([0, 'checked']);
    expect(stderr.match(/^.*judge.*$/gm)).toEqual([expect.stringMatching(/--judge large.*879 MB/)]);
    expect((await check(withLight, '--judge', 'light')).stderr).not.toContain('judge');
  });

  test('a judge that is named is never swapped for the other', async () => {
    const { code, stdout } = await check(withLight, '--judge', 'large');
    expect([code, stdout]).toEqual([1, expect.stringContaining(LARGE)]);
    expect((await check(withLight, '--judge', 'medium')).code).toBe(2);
  });

  test('a first run takes the large judge, unless the folder lacks it', async () => {
    const folder = ['--models-from', scratch.path('folder')];
    const lacking = await check(withNeither, ...folder);
    expect(lacking.stderr).toContain(`add ${LARGE}`);
    expect(lacking.stdout).toContain('DeBERTa-v3-base');

    mkdirSync(scratch.path(`folder/${LARGE}`), { recursive: true });
    scratch.write(`folder/${LARGE}/config.json`, '{}');
    expect((await check(withNeither, ...folder)).stdout).toContain('The large judge model');
  });

  test.each([
    [404, 'The judge model'],
    [403, 'The judge model'],
    [200, 'The large judge model'],
  ])('a mirror that answers %i is asked for "%s"', async (status, model) => {
    const mirror = await startMirror((_, response) => response.writeHead(status).end('{}'));
    onTestFinished(() => mirror.close());
    expect((await check(withNeither, '--models-from', mirror.url)).stdout).toContain(model);
  });
});

test('the API counts the download of the light judge, unless the large one is named', async () => {
  const { PLUMBLINE_HOME } = homeWith(scratch.path('api'), ['embedder', 'ranker']);
  vi.stubEnv('PLUMBLINE_HOME', PLUMBLINE_HOME);
  onTestFinished(() => void vi.unstubAllEnvs());
  const megabytes = async (judge?: 'light' | 'large') => {
    const plumbline = createPlumbline({ judge });
    onTestFinished(() => plumbline.close());
    return Math.round((await plumbline.models.bytesToDownload()) / 1e6);
  };
  expect([await megabytes(), await megabytes('large')]).toEqual([378, 879]);
  expect(() => createPlumbline({ judge: 'medium' as 'large' })).toThrow('"light", "large"');
});
