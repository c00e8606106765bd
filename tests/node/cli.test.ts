import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { fromJsonLines, runCli, scratchFolder, toJsonLines } from '../support/cli';

const scratch = scratchFolder();
const library = ['--library', scratch.path('library')];
const SAMPLES = 'www/sample-library.jsonl';

beforeAll(async () => {
  const added = await runCli(['library', 'add', SAMPLES, ...library, '--json']);
  expect(JSON.parse(added.stdout)).toMatchObject({ added: 6, refused: [] });
});

describe('check', () => {
  const text = `🌍 The Saltmarsh Bridge opened to traffic in 1932. The Ammer flood barrier cost £84 million to build.
Otters sleep for 19 hours a day.`;

  test('gives each sentence its verdict, and each quote stands at its offsets', async () => {
    const { code, stdout } = await runCli(['check', '-', ...library, '--json'], { input: text });
    const { claims } = JSON.parse(stdout);
    expect(code).toBe(0);
    expect(claims.map((claim) => claim.verdict)).toEqual(['TRUE', 'FALSE', 'UNCERTAIN']);
    expect(text.slice(claims[2].start, claims[2].end)).toBe('Otters sleep for 19 hours a day.');
    const documents = fromJsonLines(readFileSync(SAMPLES, 'utf8'));
    for (const [index, words] of ['June 1932', '£48 million'].entries()) {
      const { doc_id, start, end, quote, status } = claims[index].citations[0];
      expect(documents.find(({ id }) => id === doc_id).text.slice(start, end)).toBe(quote);
      expect(quote).toContain(words);
      expect(status).toBe('supported');
    }
  });

  test('prints a readable report', async () => {
    const { stdout } = await runCli(['check', scratch.write('story.txt', text), ...library]);
    expect(stdout).toContain('✗ FALSE  The Ammer flood barrier cost £84 million to build.');
    expect(stdout).toContain('Building the barrier cost £48 million.');
    expect(stdout).toContain('3 claims: 1 TRUE, 1 FALSE, 1 UNCERTAIN');
    expect(stdout).toMatch(/FALSE .*\n.*but the source has.*\n {2}│ “Building/);
    expect(stdout).not.toMatch(/Decided by|weight|Age:|Disclosure/);
  });

  test('prints the working with --verbose', async () => {
    const story = scratch.write('story.txt', text);
    const { stdout } = await runCli(['check', story, '--verbose', ...library]);
    expect(stdout).toMatch(/✓ quote: [^]*Decided by [^]*Searched for [^]*Disclosure/);
  });

  test('says when a FALSE is on what someone said', async () => {
    const said = ['--library', scratch.path('said')];
    const minutes = 'The council met in May. Ilse Varga said that the weir cost £6 million.';
    await runCli(['library', 'add', scratch.write('minutes.txt', minutes), ...said]);
    const claim = 'Ilse Varga said that the weir cost £9 million.';
    const { stdout } = await runCli(['check', '--claim', claim, ...said]);
    expect(stdout).toContain(`✗ FALSE · said otherwise  ${claim}`);
  });

  test('counts a search of the library in its trace', async () => {
    const env = { PLUMBLINE_RECORDS: scratch.path('traced') };
    await runCli(['check', '--claim', 'Otters sleep for 19 hours a day.', ...library], { env });
    const { days } = JSON.parse((await runCli(['trace', 'list', '--json'], { env })).stdout);
    expect(days).toMatchObject([{ totals: { searches: 1 } }]);
  });

  test.each([
    [['check', '--claim', ' ', ...library], 1, 'the text is empty'],
    [['check', '--claim', 'Fares rose. '.repeat(200), ...library], 1, 'too long'],
    [['check', 'absent.txt', ...library], 1, 'absent.txt does not exist'],
    [['check', '--claim', 'Fares rose.', '--library', scratch.path('absent')], 1, 'no library at'],
    [['check', '--claim', 'Fares rose.', '--sources', 'bing'], 2, 'no source "bing"'],
    [['check', '--claim', 'Fares rose.', '--date', '2026-02-30', ...library], 2, 'YYYY-MM-DD'],
    [
      ['check', '--claim', 'Fares rose.', '--llm-url', 'http://127.0.0.1:1', ...library],
      2,
      '--llm-model',
    ],
    [['library', 'add', SAMPLES], 2, '--library'],
    [['frobnicate'], 2, 'unknown command'],
  ])('%#: bad input names its cause', async (args, expectedCode, cause) => {
    const { code, stdout, stderr } = await runCli(args);
    expect(stderr).toContain(cause);
    expect(stdout).not.toContain('UNCERTAIN');
    expect(code).toBe(expectedCode);
  });
});

describe('batch check', () => {
  test('answers each row in order, and a bad row stops no other', async () => {
    const claim = 'The Saltmarsh Bridge opened to traffic in 1932.';
    const evidence = [
      'Otters eat fish.',
      { title: 'Osk', text: '🌍 STRAẞE 5 is shut. Café prices in Osk rose 3% in June.' },
    ];
    const rows = toJsonLines([
      { id: 'library', claim, unknown: true },
      { id: 7, claim: 'Café prices in Osk rose 3% in June.', evidence },
      {
        id: 'off-topic',
        claim,
        evidence: ['Otters eat fish and build their dens in river banks.'],
      },
      { id: 'excluded', claim, exclude: ['sample/harbour-bridge'] },
      { id: 'no-evidence', claim, evidence: [] },
      { id: 'no-claim' },
    ]);
    const { code, stdout } = await runCli(['batch', 'check', '-', ...library], {
      input: `${rows}{"id": oops\n`,
    });
    expect(fromJsonLines(stdout)).toMatchObject([
      { id: 'library', verdict: 'TRUE' },
      { id: 7, verdict: 'TRUE', citations: [{ doc_id: '1', start: 21, end: 56 }] },
      { id: 'off-topic', verdict: 'UNCERTAIN', citations: [] },
      { id: 'excluded', verdict: 'UNCERTAIN' },
      { id: 'no-evidence', verdict: 'UNCERTAIN' },
      { id: 'no-claim', error: expect.stringContaining('Line 6: The row has no "claim"') },
      { id: null, error: expect.stringContaining('Line 7: The row is not valid JSON') },
    ]);
    expect(code).toBe(1);
  });
});

describe('library add', () => {
  test('names what it cannot read, and adds the rest', async () => {
    const files = [
      scratch.write('notes.md', '# Alder Library\n\nIt holds 90,000 maps.'),
      scratch.write(
        'rows.jsonl',
        '{"id":"a","title":"Osk","text":"Osk has 3 ferries."}\n{"id":"b"}\n',
      ),
      scratch.path('absent.txt'),
    ];
    const other = ['--library', scratch.path('other')];
    const { code, stdout, stderr } = await runCli(['library', 'add', ...files, ...other]);
    expect(stdout).toContain('2 added');
    expect(stderr).toMatch(/rows\.jsonl, line 2/);
    expect(stderr).toMatch(/absent\.txt does not exist/);
    expect(code).toBe(1);
    const checked = await runCli([
      'check',
      '--claim',
      'The Alder Library holds 90,000 maps.',
      ...other,
    ]);
    expect(checked.stdout).toContain('✓ TRUE');
  });
});
