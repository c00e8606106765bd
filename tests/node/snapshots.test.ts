// The verdicts on a whole article and a whole draft, so that a change of policy shows as a diff.
// A snapshot records what is decided, not what is right. `npx vitest run snapshots -u` renews it.
import { readFileSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import type { Citation, ClaimResult, DraftSentence } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { readStory } from '../support/stories';

const scratch = scratchFolder();
const core = nodeCore({
  // The models' numbers move a little with the number of workers.
  workers: 1,
  library: scratch.path('library'),
  cache: scratch.path('results'),
  records: scratch.path('records'),
});
afterAll(() => core.close());

const read = async (name: string) =>
  (await core.readFile({ name, bytes: readFileSync(`www/${name}`) })).documents;
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();
const quoted = ({ quote, doc_id }: Citation) => `“${oneLine(quote)}” (${doc_id})`;
const fileOf = (entries: string[][]) => entries.map((lines) => `${lines.join('\n')}\n`).join('\n');

function linesOfClaim(claim: ClaimResult): string[] {
  if (claim.state !== 'checked') return [claim.text, `  ${claim.state}`];
  return [
    claim.text,
    `  ${claim.verdict}${claim.doubt ? `: ${claim.doubt}` : ''}`,
    ...claim.citations.map((it) => `    ${it.stance}, ${it.status}: ${quoted(it)}`),
  ];
}

function linesOfSentence({ text, status, findings }: DraftSentence): string[] {
  return [
    oneLine(text),
    `  ${status}`,
    ...findings.flatMap(({ kind, outcome, draft, citations }) => [
      `    ${kind} ${outcome}${draft === text ? '' : `: ${oneLine(draft)}`}`,
      ...citations.map((it) => `      ${quoted(it)}`),
    ]),
  ];
}

test('the sample article, against the sample library', async () => {
  await core.run('configure', { use_library: true, use_judge: true, sources: [] });
  await core.run('add_documents', await read('sample-library.jsonl'));
  await core.run('index_library', null);
  const [{ text, title, date }] = await read('article.html');
  expect(date).toBe('2026-11-03');
  const { claims } = await core.run('check', { text, title, date });
  await expect(fileOf(claims.map(linesOfClaim))).toMatchFileSnapshot(
    '../fixtures/snapshots/article.txt',
  );
});

test('a draft, against its sources', async () => {
  await core.run('configure', { use_library: false, use_judge: true, sources: [] });
  const story = await readStory('tests/fixtures/drafts/tuning/theatre-closure');
  const { sentences } = await core.run('draft', story);
  await expect(fileOf(sentences.map(linesOfSentence))).toMatchFileSnapshot(
    '../fixtures/snapshots/draft.txt',
  );
});
