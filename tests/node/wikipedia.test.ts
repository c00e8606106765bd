// The replies were recorded from a real MediaWiki. When the client's requests change, record them
// again: PLUMBLINE_RECORD=1 npm run test:services -- mediawiki
import { expect, onTestFinished, test } from 'vitest';
import { startRecordedWiki } from '../support/mediawiki';
import { checkOnWiki, expectVerdictsFromProseAndTables } from '../support/wiki-checks';

const CLAIM = 'Harwick Bridge was designed by Maren Okafor.';

async function start(interfere?: () => Response | undefined) {
  const wiki = await startRecordedWiki(interfere);
  onTestFinished(wiki.close);
  return wiki;
}

test('verdicts come from prose, an infobox and a table, and each article is fetched once', async () => {
  await expectVerdictsFromProseAndTables(await start());
});

test('a rate limit is waited out', async () => {
  const limits = [new Response('', { status: 429, headers: { 'retry-after': '1' } })];
  const { claims } = await checkOnWiki(await start(() => limits.pop()), CLAIM);
  expect(limits).toEqual([]);
  expect(claims).toMatchObject([{ verdict: 'TRUE' }]);
});

test('an error with status 200 is a failed check, not UNCERTAIN', async () => {
  const error = { code: 'search-text-disabled', info: 'Text search is disabled.' };
  const { code, claims } = await checkOnWiki(await start(() => Response.json({ error })), CLAIM);
  expect(code).toBe(1);
  expect(claims).toMatchObject([
    { state: 'failed', failure: { message: expect.stringContaining(error.info) } },
  ]);
});
