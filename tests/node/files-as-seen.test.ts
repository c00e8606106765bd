// Invented files, model-labelled. Each row stands for a way in which a file is not what it shows.
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { fromJsonLines, NO_SOURCES, runCli, scratchFolder, toJsonLines } from '../support/cli';
import { readOne } from '../support/files';

const FOLDER = 'tests/fixtures/as-seen';
const scratch = scratchFolder();
const cases = fromJsonLines(readFileSync(`${FOLDER}/cases.jsonl`, 'utf8'));
const casesOf = (command: string) => cases.filter((row) => row.command === command);
const textOf = async (file: string) =>
  (await readOne(file, readFileSync(`${FOLDER}/${file}`))).text;
const printed = async (...args: string[]) => JSON.parse((await runCli([...args, '--json'])).stdout);

const OUTPUTS = {
  read: textOf,
  async claims(file: string) {
    const { sentences } = await printed('claims', `${FOLDER}/${file}`);
    return sentences.flatMap(({ text, checkworthy }) => (checkworthy ? text : [])).join('\n');
  },
  async anonymize(file: string) {
    const input = toJsonLines([{ id: file, text: await textOf(file) }]);
    return JSON.parse((await runCli(['batch', 'anonymize', '-'], { input })).stdout).text;
  },
};

test.each(cases.filter(({ command }) => command !== 'check'))('$id: $right', async (row) => {
  const output = await OUTPUTS[row.command](row.file);
  for (const words of row.must_contain) expect(output).toContain(words);
  for (const words of row.must_not_contain) expect(output).not.toContain(words);
});

test.each(casesOf('check'))('$id: $right', async ({ id, file, claim, allowed }) => {
  const library = ['--library', scratch.path(id)];
  expect(await printed('library', 'add', `${FOLDER}/${file}`, ...library)).toMatchObject({
    added: 1,
  });
  const { claims } = await printed('check', '--claim', claim, '--sources', 'library', ...library);
  expect(allowed).toContain(claims[0].verdict);
});

test('a sentence in the middle of a quotation is checked with its speaker', async () => {
  const library = ['--library', scratch.path('quotation')];
  await printed('library', 'add', `${FOLDER}/era-names.txt`, ...library);
  const { claims } = await printed('check', `${FOLDER}/quote-as-text.txt`, ...library);
  expect(claims.map(({ text }) => text)).toContain(
    'Ilse Varga said: "The Tarn weir cost £9 million."',
  );
});

describe('others of the same kinds', () => {
  const COST = 'The Tarn weir cost £9 million.';
  const rows = [
    [COST, `“They lied. It rained. ${COST} Nobody asked us,” a campaigner said.`, 'UNCERTAIN'],
    [COST, `"They lied," Rolf Anders said. "Nobody asked us. ${COST}"`, 'UNCERTAIN'],
    [COST, 'A rival claimed: "They lied. The Tarn weir cost £4 million. Ask them."', 'UNCERTAIN'],
    [COST, `Rolf Anders said: "They lied. Nobody asked us." ${COST}`, 'TRUE'],
    [`Ilse Varga said: "${COST}"`, `Ilse Varga said: "It is done. ${COST} We are proud."`, 'TRUE'],
    [
      `Rolf Anders claimed: "${COST}"`,
      `Rolf Anders claimed: "They lied. ${COST} Ask them."`,
      'TRUE',
    ],
    ['Ada Reck led Corvex from 1998 to 2003.', 'Ada Reck led Corvex in 1998–03.', 'TRUE'],
    ['Ada Reck led Corvex from 2019 to 2020.', 'Ada Reck led Corvex in 2019-20.', 'TRUE'],
    ['Ada Reck led Corvex in 2011-15.', 'Ada Reck led Corvex from 2011 to 2015.', 'TRUE'],
    ['The fort of Osk was built in 43 CE.', 'The fort of Osk was built in AD 43.', 'TRUE'],
    ['The fort of Osk was built in 300 B.C.', 'The fort of Osk was built in 300 BCE.', 'TRUE'],
    ['The fort of Osk was built in 300 CE.', 'The fort of Osk was built in 300 BC.', 'FALSE'],
  ].map(([claim, source, verdict], id) => ({ id, claim, evidence: [source], verdict }));
  let results;

  beforeAll(async () => {
    const input = toJsonLines(rows.map(({ id, claim, evidence }) => ({ id, claim, evidence })));
    results = fromJsonLines(
      (await runCli(['batch', 'check', '-', ...NO_SOURCES], { input })).stdout,
    );
  });

  test.each(rows)('$claim against $evidence.0', ({ id, verdict }) => {
    expect(results[id].verdict).toBe(verdict);
  });
});
