import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { locate } from '../../pkg/viewer/locate';
import { verdictsIn } from '../../pkg/viewer/publication';

test('the viewer is one file of under 30 kB gzipped, with no wasm and no worker', () => {
  const bundle = readFileSync(new URL('../../dist/browser/viewer.js', import.meta.url), 'utf8');
  expect(gzipSync(bundle).length).toBeLessThan(30_000);
  expect(bundle).not.toMatch(/WebAssembly|new Worker|\bimport\s*[("{]/);
});

/** The words between brackets, with the context that publishing gives them. */
function anchorIn(marked: string, claim?: string) {
  const [before, words, after] = marked.split(/[[\]]/);
  return { words, claim: claim ?? words, before: before.slice(-40), after: after.slice(0, 40) };
}

function bracketed(text: string, anchor): string | undefined {
  const span = locate(text, anchor);
  return (
    span &&
    `${text.slice(0, span.start)}[${text.slice(span.start, span.end)}]${text.slice(span.end)}`
  );
}

test.each([
  ['It rained. [It cost £4 (net).] We left.', 'It rained. [It cost £4 (net).] We left.'],
  ['It rained. [It cost £4.] We left.', 'Headline\n\n[It cost\n£4.]\n\nA new ending.'],
  ['[It cost £4], and we left.', 'It rained. [It cost £4], and we left.'],
  ['Tea. It cost £4. Cake. [It cost £4.]', 'Tea. It cost £4. Cake. [It cost £4.]'],
  [
    'According to the accounts that came out last week, [it cost £4], which nobody on the committee had expected.',
    'According to the accounts that came out last week, [it cost £4], which nobody on the committee had expected.',
  ],
])('checked as %j, the words are found in %j', (then, now) => {
  expect(bracketed(now.replace(/[[\]]/g, ''), anchorIn(then))).toBe(now);
});

test.each([
  ['[It cost £4.]', 'It cost £5.'],
  ['[It cost £4.] We left.', 'It cost £4.50 in all. We left.'],
  ['[It cost £4], and we left.', 'It cost £40, and we left.'],
  ['[It cost £4]', 'It cost £4 million.'],
  ['[Fares rose.]', 'It is not true that Fares rose.'],
  ['They say [fares rose.]', 'They deny fares rose.'],
  ['They say [fares rose.]', 'Nobody believes it when They say fares rose.'],
])('checked as %j, no verdict shows on %j', (then, now) => {
  expect(locate(now, anchorIn(then))).toBeUndefined();
});

test('a claim that took its name from the sentence before holds only after that sentence', () => {
  const anchor = anchorIn(
    'Ana Ruiz was mayor. [She resigned in 2020.]',
    'Ana Ruiz resigned in 2020.',
  );
  expect(locate('Ana Ruiz was mayor. She resigned in 2020.', anchor)).toEqual({
    start: 20,
    end: 41,
  });
  expect(locate('Eva Lund was mayor. She resigned in 2020.', anchor)).toBeUndefined();
});

const QUOTE = { quote: 'q', title: 't', source: 's', date: null, link: 'https://example.org/' };
const VERDICT = {
  ...anchorIn('[It cost £4.]'),
  ...{ verdict: 'TRUE', was_said: false, checked_at: '2026-11-03T10:00:00Z', quotes: [QUOTE] },
};
const fileWith = (change: object) =>
  JSON.stringify({ version: 1, verdicts: [VERDICT, { ...VERDICT, ...change }] });

test('a sound file is read', () => {
  expect(verdictsIn(fileWith({ verdict: 'UNCERTAIN', quotes: [] }))).toHaveLength(2);
});

test.each([
  ['<!doctype html>', 'it is not JSON'],
  ['null', 'it is no Plumbline export'],
  ['{"version":2,"verdicts":[]}', 'has version 2, and this viewer reads version 1'],
  [fileWith({ words: ' ' }), 'verdict 2 has no "words"'],
  [fileWith({ claim: { type: 'img' } }), 'verdict 2 has no "claim"'],
  [fileWith({ verdict: 'MOSTLY TRUE' }), 'is not TRUE, FALSE or UNCERTAIN'],
  [fileWith({ checked_at: 'lately' }), 'has no date'],
  [fileWith({ sourcing: { type: 'img' } }), '"sourcing" that is not text'],
  [fileWith({ quotes: [] }), 'has no quote'],
  [fileWith({ quotes: [{ ...QUOTE, title: [] }] }), 'a quote that is not text'],
  [fileWith({ quotes: [{ ...QUOTE, link: 'javascript:void 0' }] }), 'a link that is not http(s)'],
])('file %# is refused with its cause', (json, cause) => {
  expect(() => verdictsIn(json)).toThrow(cause);
});
