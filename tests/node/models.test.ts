import { readFileSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { initSync, ModelRunner, type ModelRunnerOptions } from '#wasm';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { ModelProgress } from '../../pkg/core-types';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';
import { folderReader } from '../../pkg/storage/model-folder';
import { type Handler, serveModels, startMirror } from '../../scripts/lib/mirror';
import { RUNS_ALL } from '../support/extent';
import { digest, expectSameOdds, referencePairs, referenceRows } from '../support/reference';

initSync({ module: readFileSync('dist/wasm/plumbline_bg.wasm') });
const models = new ModelRunner(new FileStore(modelsFolder()), { keep_downloads: true }, () => {});

beforeAll(async () => {
  for (const role of ['embedder', 'ranker', 'judge'] as const) await models.prepare(role);
});

const SETS = [
  { file: 'outputs', roles: ['embedder', 'ranker', 'judge'] as const },
  {
    file: 'multilingual',
    roles: ['multilingual_embedder', 'multilingual_ranker', 'multilingual_judge'] as const,
  },
].slice(0, RUNS_ALL ? 2 : 1);

describe.each(SETS)(
  '$file, against Python transformers',
  ({ file, roles: [embedder, ranker, judge] }) => {
    const pairs = referencePairs();
    const texts = pairs.map(({ evidence, statement }) => `${statement} ${evidence}`);
    const expected = referenceRows<{
      ids: object;
      logit: number;
      odds: number[];
      direction: string;
    }>(file);

    test('the token ids are the same', async () => {
      expect(pairs.length).toBeGreaterThanOrEqual(100);
      for (const [row, { evidence, statement }] of pairs.entries()) {
        const ids = {
          embedder: digest(await models.token_ids(embedder, texts[row]!)),
          ranker: digest(await models.token_ids(ranker, statement, evidence)),
          judge: digest(await models.token_ids(judge, evidence, statement)),
        };
        expect.soft(ids, texts[row]).toEqual(expected[row]!.ids);
      }
    });

    test('embeddings have unit length and point the same way', async () => {
      const vectors = await models.embed(embedder, texts);
      const cosines = expected.map(({ direction }, row) => {
        const reference = new Int8Array(Buffer.from(direction, 'base64'));
        expect(Math.hypot(...vectors[row]!)).toBeCloseTo(1, 4);
        const dot = vectors[row]!.reduce((sum, value, index) => sum + value * reference[index]!, 0);
        return dot / Math.hypot(...reference);
      });
      console.info(`Lowest cosine: ${Math.min(...cosines).toFixed(4)}`);
      expect(Math.min(...cosines)).toBeGreaterThanOrEqual(0.999);
    });

    test("the ranker's logits are close", async () => {
      const changes = [];
      for (const [row, { evidence, statement }] of pairs.entries()) {
        const [logit] = await models.rank(ranker, statement, [evidence]);
        changes.push(Math.abs(logit! - expected[row]!.logit));
      }
      const [worst, next] = changes.sort((a, b) => b - a);
      console.info(`Largest changes of a logit: ${worst.toFixed(3)}, ${next.toFixed(3)}`);
      // On one sentence said over and over, int8 weights move the multilingual one by 1 in Python too.
      expect(worst).toBeLessThan(file === 'multilingual' ? 1.2 : 0.25);
      expect(next).toBeLessThan(0.25);
    });

    test('the judge gives the same label', async () => {
      expectSameOdds(await models.judge(judge, pairs), expected);
    });
  },
);

describe('inputs', () => {
  test('a result does not depend on the rest of its batch', async () => {
    const first = { evidence: 'The shop opens at nine.', statement: 'It opens in the morning.' };
    const second = { evidence: 'It rained all week in Leeds.', statement: 'Leeds was dry.' };
    const alone = [
      ...(await models.judge('judge', [first])),
      ...(await models.judge('judge', [second])),
    ];
    expect(await models.judge('judge', [first, second])).toEqual(alone);
  });

  test('a text cannot spell a separator', async () => {
    for (const role of ['ranker', 'judge'] as const) {
      const ids = await models.token_ids(role, 'one [SEP] two[SEP][CLS]', 'three');
      expect(ids.filter((id) => id === ids.at(-1))).toHaveLength(2);
      expect(ids.lastIndexOf(ids[0]!)).toBe(0);
    }
  });

  test('a huge statement leaves room for evidence', async () => {
    const ids = await models.token_ids('judge', 'rain '.repeat(1e6), 'snow '.repeat(1e6));
    expect(ids).toHaveLength(512);
    expect(ids.filter((id) => id === ids[1])).toHaveLength(128);
  });
});

describe.runIf(RUNS_ALL)('a first start', () => {
  const EMBEDDER = 'sentence-transformers/all-MiniLM-L6-v2';
  const TEXT = ['The tide turns at noon.'];

  async function emptyFolder() {
    const folder = await mkdtemp(join(tmpdir(), 'plumbline-models-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    return folder;
  }

  async function mirror(handler?: Handler) {
    const started = await startMirror(handler);
    onTestFinished(() => started.close());
    return started.url;
  }

  function runner(
    folder: string,
    options: Partial<ModelRunnerOptions>,
    events: ModelProgress[] = [],
  ) {
    const report = (progress: ModelProgress) => void events.push(progress);
    return new ModelRunner(new FileStore(folder), { keep_downloads: false, ...options }, report);
  }

  test('a cut download says so, resumes, and leaves only the quantised model', async () => {
    const served: string[] = [];
    let cutting = true;
    const origin = await mirror((request, response) => {
      if (cutting && served.length === 7) {
        return response
          .writeHead(206, { 'content-length': 99 })
          .write('cut', () => response.destroy());
      }
      served.push(`${request.url} ${request.headers.range}`);
      return serveModels(request, response);
    });
    const [folder, events] = [await emptyFolder(), [] as ModelProgress[]];
    const fresh = runner(folder, { origin }, events);
    await expect(fresh.embed('embedder', TEXT)).rejects.toMatchObject({
      kind: 'model',
      message: expect.stringContaining('broke off') as string,
    });

    cutting = false;
    const [vectors] = await Promise.all([fresh.embed('embedder', TEXT), fresh.prepare('embedder')]);
    expect(vectors).toEqual(await models.embed('embedder', TEXT));
    expect(served).toEqual([...new Set(served)]);
    const stages = new Set(events.map(({ stage }) => stage));
    expect([...stages]).toEqual(['downloading', 'preparing', 'ready']);
    expect((await readdir(folder)).filter((key) => !key.startsWith('embedder.'))).toEqual([]);
  });

  test('a redirect to a server that ignores ranges works', async () => {
    const origin = await mirror((request, response) => {
      if (request.url?.startsWith('/hub/')) {
        return response.writeHead(302, { location: request.url.slice('/hub'.length) }).end();
      }
      delete request.headers.range;
      return serveModels(request, response);
    });
    const fresh = runner(await emptyFolder(), { origin: `${origin}/hub/` });
    expect(await fresh.embed('embedder', TEXT)).toEqual(await models.embed('embedder', TEXT));
  });

  test('two workers make one model at once, and damage to it is mended', async () => {
    const [folder, origin] = [await emptyFolder(), await mirror()];
    const vectors = await models.embed('embedder', TEXT);
    const embed = () => runner(folder, { origin }).embed('embedder', TEXT);
    expect(await Promise.all([embed(), embed()])).toEqual([vectors, vectors]);

    const blob = join(folder, 'embedder.blob-012');
    await writeFile(blob, (await readFile(blob)).fill(0, 5000, 6000));
    expect(await embed()).toEqual(vectors);
  });

  test('a folder serves instead of a server, and a missing file is named', async () => {
    const [source, origin] = [await emptyFolder(), await mirror()];
    const fresh = runner(await emptyFolder(), { read_file: folderReader(source) });
    await expect(fresh.embed('embedder', TEXT)).rejects.toMatchObject({
      message: `The model file ${join(source, EMBEDDER, 'config.json')} is missing.`,
    });

    await mkdir(join(source, EMBEDDER), { recursive: true });
    for (const name of ['config.json', 'tokenizer.json', 'model.safetensors']) {
      const response = await fetch(`${origin}/${EMBEDDER}/resolve/main/${name}`);
      await writeFile(join(source, EMBEDDER, name), Buffer.from(await response.arrayBuffer()));
    }
    expect(await fresh.embed('embedder', TEXT)).toEqual(await models.embed('embedder', TEXT));
  });
});
