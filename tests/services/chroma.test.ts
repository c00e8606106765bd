import { expect, test } from 'vitest';
import { startChroma } from '../support/databases';
import { embeddedSamples, expectSampleVerdicts, testConnection } from '../support/source-checks';

const url = await startChroma();

async function fill(name: string, records: object) {
  const post = async (path: string, body: object) => {
    const collections = `${url}/api/v2/tenants/default_tenant/databases/default_database/collections`;
    const headers = { 'content-type': 'application/json' };
    const request = { method: 'POST', headers, body: JSON.stringify(body) };
    const response = await fetch(collections + path, request);
    expect(response.ok).toBe(true);
    return response.json();
  };
  await post(`/${(await post('', { name })).id}/add`, records);
}

test('a real Chroma gives verdicts', async () => {
  const rows = await embeddedSamples();
  await fill('news', {
    ids: rows.map((_, number) => `row-${number}`),
    embeddings: rows.map((row) => row.embedding),
    documents: rows.map((row) => row.text),
    metadatas: rows.map(({ title, date }) => ({ title, date })),
  });
  expect(await testConnection('chroma', { url, collection: 'news' })).toContain('gave 8 records');
  await expectSampleVerdicts('chroma', { url, collection: 'news' });
});

test('a missing collection, and vectors of another size, are named', async () => {
  expect(await testConnection('chroma', { url, collection: 'absent' })).toContain('does not exist');
  await fill('small', { ids: ['1'], embeddings: [[1, 0, 0]], documents: ['One.'] });
  expect(await testConnection('chroma', { url, collection: 'small' })).toContain('of 3 numbers');
});
