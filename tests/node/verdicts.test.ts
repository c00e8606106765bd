// Invented claims and evidence, model-labelled. Each row stands for a kind of fault.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { fromJsonLines, NO_SOURCES, runCli, toJsonLines } from '../support/cli';

const rows = ['verdicts', 'more-verdicts', 'newsroom'].flatMap((name) =>
  fromJsonLines(readFileSync(`tests/fixtures/${name}.jsonl`, 'utf8')),
);
let results;
const resultOf = (id: string) => results.find((result) => result.id === id);

beforeAll(async () => {
  const { stdout } = await runCli(['batch', 'check', '-', ...NO_SOURCES], {
    input: toJsonLines(rows),
  });
  results = fromJsonLines(stdout);
});

test.each(rows)('$id: $claim', ({ id, allowed, evidence }) => {
  const { verdict, citations } = resultOf(id);
  expect(allowed).toContain(verdict);
  if (verdict === 'TRUE' || verdict === 'FALSE')
    expect(citations.map(({ status }) => status)).toContain('supported');
  for (const { doc_id, start, end, quote } of citations)
    expect((evidence[doc_id].text ?? evidence[doc_id]).slice(start, end)).toBe(quote);
});

test.each([
  ['off-topic-20', 'nothing_found', /No passage/],
  ['hearsay-25', 'thin', /someone said/],
  ['small-gap-38', 'thin', /163 km.*161 km/],
  ['conflict-28', 'conflicting', /conflict/],
  ['half-true-29', 'partly_supported', /Danish/],
  ['changed-since-35', 'changed_since', /2021-03-02.*2021-06-30/],
])('%s says why it is UNCERTAIN, and what to do', (id, doubt, reason) => {
  expect(resultOf(id)).toMatchObject({
    doubt,
    reason: expect.stringMatching(reason),
    next_step: expect.any(String),
  });
});

test('a conflict shows both sides', () => {
  expect(resultOf('conflict-28').citations.map(({ stance }) => stance)).toEqual([
    'supports',
    'refutes',
  ]);
});

test('a FALSE has both figures, an audited correction, and all five steps', () => {
  const { reason, correction, citations } = resultOf('magnitude-5');
  expect(reason).toMatch(/\$4 billion.*\$4 million/);
  expect(correction).toMatchObject({
    text: 'The Kessan tunnel cost $4 million.',
    citations: [{ status: 'supported' }],
  });
  expect(citations[0].steps.map(({ step }) => step)).toEqual([
    'quote',
    'specifics',
    'arithmetic',
    'meaning',
    'grounding',
  ]);
});

test('a verdict on what was said is marked as one', () => {
  expect(
    ['attribution-26', 'trimmed-quote-41', 'plain-0'].map((id) => resultOf(id).was_said),
  ).toEqual([true, true, false]);
});

test('another language is refused without a key or its models', () => {
  expect(resultOf('other-language').reason).toMatch(/^Language not supported/);
});
