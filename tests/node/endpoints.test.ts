// The user's own servers, when they answer with something that only looks right.
import { readFileSync } from 'node:fs';
import { initSync, ModelRunner } from '#wasm';
import { afterAll, expect, test } from 'vitest';
import type { SourceSettings } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';
import { serveJson } from '../support/json-server';
import { samples } from '../support/source-checks';

const core = nodeCore();
afterAll(() => core.close());

initSync({ module: readFileSync('dist/wasm/plumbline_bg.wasm') });
const models = new ModelRunner(new FileStore(modelsFolder()), { keep_downloads: true }, () => {});
const texts: string[] = samples().map(({ text }) => text.slice(0, 200));
const vectors = await models.embed('embedder', texts);

/** One server that answers as each kind does. */
function serveRows(stored: number[][]): Promise<string> {
  const nearest = (query: number[]) =>
    stored
      .map((vector, id) => {
        const score = vector.reduce((sum, value, at) => sum + value * query[at]!, 0);
        return { id: `${id}`, text: texts[id], vector, score };
      })
      .sort((a, b) => b.score - a.score);
  return serveJson(({ url = '' }, sent) => {
    const body = JSON.parse(sent || '{}');
    if (url.endsWith('/_mapping')) return [403, {}];
    if (url.includes('/rpc/')) return [200, nearest(body.query_embedding)];
    if (url.endsWith('/_search')) {
      const rows = nearest(body.knn?.query_vector ?? stored[0]);
      return [
        200,
        { hits: { hits: rows.map(({ id, text }) => ({ _id: id, _source: { text } })) } },
      ];
    }
    if (!url.endsWith('/query')) return [200, { id: 'c', dimension: 384 }];
    const rows = nearest(body.query_embeddings[0]);
    const column = (name: 'id' | 'text' | 'vector') => [rows.map((row) => row[name])];
    return [200, { ids: column('id'), documents: column('text'), embeddings: column('vector') }];
  });
}

test.each([
  { kind: 'chroma', collection: 'news' },
  { kind: 'postgrest' },
  { kind: 'elasticsearch', vector_field: 'vector' },
])("a test of $kind tells the embedder's vectors from another model's", async (settings) => {
  const trial = async (stored: number[][]) => {
    const source = { ...settings, url: await serveRows(stored) } as SourceSettings;
    return core.run('test_source', { source });
  };
  expect(await trial(vectors)).toContain('match its vectors');
  // The same meanings on other axes, as a model of the same size would give.
  const others = vectors.map((vector) => vector.toReversed());
  await expect(trial(others)).rejects.toThrow('vectors from another model');
});

test.each([
  { error: 'rebuilding' },
  { error: { message: 'rebuilding' } },
  { errors: ['rebuilding'] },
  { status: 'error', message: 'rebuilding' },
])('no results beside %j are a failure', async (reply) => {
  const url = await serveJson(() => [200, { results: [], ...reply }]);
  await expect(core.run('test_source', { source: { kind: 'json', url } })).rejects.toThrow(
    'answered with an error (“rebuilding”)',
  );
});
