import { onTestFinished, test } from 'vitest';
import { installMediaWiki, startMediaWiki } from '../support/mediawiki';
import { expectVerdictsFromProseAndTables } from '../support/wiki-checks';

installMediaWiki();

test('a real MediaWiki gives verdicts from its prose, an infobox and a table', async () => {
  const wiki = await startMediaWiki();
  onTestFinished(wiki.close);
  await expectVerdictsFromProseAndTables(wiki);
});
