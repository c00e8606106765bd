// Checks that must come out the same on a real MediaWiki and on the replay of its replies.
import { expect } from 'vitest';
import { runCli } from './cli';
import type { Wiki } from './mediawiki';

const CLAIMS = [
  'Harwick Bridge was designed by Maren Okafor.',
  'Harwick Bridge has a total length of 950 metres.',
  'The toll on Harwick Bridge was £1 in 2010.',
  'Otters sleep for 19 hours a day.',
];

export async function checkOnWiki(wiki: Wiki, text: string) {
  const options = ['--json', '--no-cache', '--sources', 'wikipedia', '--wikipedia-url', wiki.url];
  const env = { PLUMBLINE_WIKIPEDIA_CONTACT: 'desk@example.org' };
  const { code, stdout } = await runCli(['check', '-', ...options], { input: text, env });
  return { code, claims: JSON.parse(stdout).claims };
}

export async function expectVerdictsFromProseAndTables(wiki: Wiki): Promise<void> {
  const { code, claims } = await checkOnWiki(wiki, CLAIMS.join(' '));
  const citing = (words: string) =>
    expect.arrayContaining([
      expect.objectContaining({
        doc_id: 'wikipedia:en:Harwick Bridge',
        quote: expect.stringContaining(words),
        status: 'supported',
      }),
    ]);
  expect(claims).toMatchObject([
    { verdict: 'TRUE', citations: citing('Maren Okafor') },
    { verdict: 'FALSE', citations: citing('Total length: 412 metres') },
    { verdict: 'TRUE', citations: citing('Year: 2010; Vehicles Cars: 11,300; Toll: £1') },
    { verdict: 'UNCERTAIN', citations: [] },
  ]);
  expect(code).toBe(0);
  const fetched = wiki.requests.flatMap(({ parameters }) => parameters.getAll('page'));
  expect(fetched).toEqual(['Harwick Bridge']);
  for (const { headers } of wiki.requests)
    expect(headers['user-agent']).toMatch(/^Plumbline\/\S+ \(desk@example.org\)$/);
}
