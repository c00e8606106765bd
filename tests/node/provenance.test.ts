// How what is known of a source bears on a verdict, with the real models.
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Document, Finding } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { listenWith } from '../support/json-server';

const CLAIM = 'The Osk ferry carried 90,000 passengers in 2024.';
const scratch = scratchFolder();
const core = nodeCore({ cache: scratch.path('results'), records: scratch.path('records') });
let results: Partial<Document>[] = [];
const archive = await listenWith(() => [200, { results }]);
const crossref = await listenWith(() => {
  const retraction = { type: 'retraction', updated: { 'date-parts': [[2025, 3, 1]] } };
  return [
    200,
    {
      message: {
        DOI: '10.1234/ferry',
        funder: [{ name: 'Osk Lines' }],
        'updated-by': [retraction],
      },
    },
  ];
});

const from = (url: string, text = CLAIM) => ({ id: url, url, title: `Osk ferry, at ${url}`, text });

async function checkAgainst(...found: Partial<Document>[]) {
  results = found;
  const { claims } = await core.run('check', { text: CLAIM, one_claim: true, cache: 'off' });
  return claims[0] as Finding;
}

beforeAll(async () => {
  const sources = [{ kind: 'json' as const, url: archive.origin }];
  await core.run('configure', {
    use_library: false,
    use_judge: true,
    sources,
    crossref: { url: crossref.origin },
  });
  await core.run('note_domain', {
    domain: 'rumours.example',
    standing: 'demoted',
    owner: 'Osk Lines',
  });
  await core.run('note_domain', { domain: 'spam.example', standing: 'blocked' });
});
afterAll(() => [core, archive, crossref].forEach((one) => one.close()));

test('a retracted paper supports nothing, and its funder is disclosed', async () => {
  expect(await checkAgainst(from('https://doi.org/10.1234/ferry'))).toMatchObject({
    verdict: 'UNCERTAIN',
    reason: expect.stringContaining('retracted'),
    citations: [{ status: 'unsupported', profile: { is_retracted: true } }],
    disclosure: { funding: [{ statement: 'Osk Lines', from: 'Crossref' }] },
  });
});

test('a demoted source carries no verdict alone, and a blocked one is left out', async () => {
  expect(
    await checkAgainst(from('https://rumours.example/a'), from('https://spam.example/a')),
  ).toMatchObject({
    verdict: 'UNCERTAIN',
    reason: expect.stringContaining('you have demoted'),
    disclosure: { stances: [{ owner: 'Osk Lines' }], selection: { blocked: ['spam.example'] } },
  });
});

test('copies of one wire story are one source', async () => {
  const wordings = [
    CLAIM,
    'In 2024, 90,000 passengers were carried by the old ferry that serves Osk.',
  ];
  const copies = Array.from({ length: 10 }, (_, n) =>
    from(`https://paper${n}.example/a`, `OSK (Reuters) - ${wordings[n % 2]}`),
  );
  const finding = await checkAgainst(...copies);
  expect(finding).toMatchObject({ verdict: 'TRUE', disclosure: { independent_sources: 1 } });
  expect(finding.citations.length).toBeGreaterThan(1);
  expect(finding.weighing.at(-1)).toBe('A weight of 1 is enough for a verdict, which needs 0.75.');
  expect(finding.sourcing).toBe('One source: a news report on your server');
});
