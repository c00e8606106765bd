// PostgreSQL and pgvector are real. A stand-in for PostgREST turns each call into SQL as PostgREST
// documents it: the members of the body are the function's named arguments.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { startPostgres } from '../support/databases';
import { serveJson } from '../support/json-server';
import { embeddedSamples, expectSampleVerdicts, testConnection } from '../support/source-checks';

const sql = startPostgres();
const rows = await embeddedSamples();

function matchPassages(given: object) {
  const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  const values = Object.entries(given).map(([name, value]) => [name, asText(value)]);
  const named = values.map(([name]) => `${name} => :'${name}'`).join(', ');
  const select = `select coalesce(json_agg(m), '[]') from match_passages(${named}) m`;
  return JSON.parse(sql(select, Object.fromEntries(values)));
}

beforeAll(() => {
  sql(readFileSync('docs/examples/pgvector.sql', 'utf8'));
  for (const [id, { title, text, date, embedding }] of rows.entries()) {
    sql(
      `insert into passages (id, title, text, date, embedding)
       values (:'id', :'title', :'text', :'date', :'embedding')`,
      { id: `${id}`, title, text, date, embedding: JSON.stringify(embedding) },
    );
  }
  sql(`insert into passages (id, text) values ('bare', 'Otters sleep.')`);
}, 600_000);

test("the manual's function finds by vector and by keyword, and reads no operators", () => {
  const ids = (query_text: string, match_count: number) =>
    matchPassages({ query_text, query_embedding: rows[2].embedding, match_count }).map(
      ({ id }) => id,
    );
  expect(ids('', 1)).toEqual(['2']);
  expect(ids("!otters & 'purr:* | (", 2).sort()).toEqual(['2', 'bare']);
});

test("the manual's function gives verdicts", async () => {
  const url = await serveJson(({ method, url }, body) =>
    method === 'POST' && url === '/rpc/match_passages'
      ? [200, matchPassages(JSON.parse(body))]
      : [404, { code: 'PGRST202' }],
  );
  expect(await testConnection('postgrest', { url })).toContain(
    'keyword and vector and gave 8 rows',
  );
  await expectSampleVerdicts('postgrest', { url });
});
