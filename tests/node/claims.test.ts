import { expect, test } from 'vitest';
import { fromJsonLines, runCli, scratchFolder, toJsonLines } from '../support/cli';

const scratch = scratchFolder();
const FACT = 'Rents in Osk fell 4% in 2020.';
const TEXT = `🌍 What a lovely day! ${FACT} Will they fall again?`;

test('claims lists what is worth checking, and needs no model', async () => {
  const env = { PLUMBLINE_HOME: scratch.path('home'), PLUMBLINE_MODELS_FROM: scratch.path('none') };
  const result = await runCli(['claims', scratch.write('story.txt', TEXT)], { env });
  expect(result).toMatchObject({ code: 0, stdout: `${FACT}\n` });
  expect(result.stderr).toContain('1 of 3 sentences');
});

test('claims --json gives every sentence with its span', async () => {
  const { stdout } = await runCli(['claims', '-', '--json'], { input: TEXT });
  const { sentences } = JSON.parse(stdout);
  const start = TEXT.indexOf(FACT);
  expect(sentences).toMatchObject([
    { start: 0, checkworthy: false },
    { text: FACT, start, end: start + FACT.length, checkworthy: true },
    { end: TEXT.length, checkworthy: false },
  ]);
});

test('batch claims answers each row, and names a bad one', async () => {
  const input = toJsonLines([{ id: 1, text: FACT }, { id: 2 }, { id: 3, text: '' }]);
  const { code, stdout } = await runCli(['batch', 'claims', '-'], { input });
  expect(code).toBe(1);
  expect(fromJsonLines(stdout)).toEqual([
    { id: 1, sentences: [{ text: FACT, start: 0, end: FACT.length, checkworthy: true }] },
    { id: 2, error: expect.stringContaining('has no "text"') },
    { id: 3, sentences: [] },
  ]);
});
