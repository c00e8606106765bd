import { expect, test } from 'vitest';
import { fromJsonLines, NO_SOURCES, runCli, toJsonLines } from '../support/cli';

const evidence = [
  'Osk is a port. Congress gave $2 billion for the Pell reactor, which may also claim a 30% tax credit. The reactor opened in 2019.',
];

test('batch audit names the step that fails', async () => {
  const opened = 'The Pell reactor opened in 2019.';
  const rows = [
    { claim: opened, evidence },
    { claim: opened, evidence, quote: 'The reactor  opened in 2019' },
    { claim: opened, evidence, quote: 'The reactor opened in 2020' },
    { claim: 'The Pell reactor opened in 2021.', evidence },
    { claim: 'Support for the Pell reactor totals $2.6 billion.', evidence },
    { claim: 'The Pell reactor is popular with its neighbours.', evidence },
    { claim: opened, evidence: [] },
    { claim: opened },
  ];
  const { stdout } = await runCli(['batch', 'audit', '-', ...NO_SOURCES], {
    input: toJsonLines(rows),
  });
  expect(fromJsonLines(stdout)).toMatchObject([
    { status: 'supported', objection: null },
    { status: 'supported' },
    { status: 'unsupported', failed_step: 'quote' },
    {
      status: 'unsupported',
      failed_step: 'specifics',
      objection: expect.stringMatching(/2021.*2019/),
    },
    { status: 'unsupported', failed_step: 'arithmetic' },
    { status: 'weak', failed_step: 'meaning' },
    { status: 'missing' },
    { error: expect.stringContaining('no "evidence"') },
  ]);
});

test('eval scores verdicts against labels, and names the mistakes', async () => {
  const rows = [
    { id: 'right', claim: 'The Pell reactor opened in 2019.', label: 'TRUE' },
    { id: 'mislabelled', claim: 'The Pell reactor opened in 1991.', label: 'true' },
    { id: 'open', claim: 'Otters eat fish.', label: 'FALSE' },
    { id: 'unlabelled', claim: 'Osk is a port.' },
  ];
  const input = toJsonLines(rows.map((row) => ({ ...row, evidence })));
  const { code, stdout, stderr } = await runCli(['eval', '-', '--json', ...NO_SOURCES], { input });
  expect(JSON.parse(stdout)).toMatchObject({
    claims: 3,
    failed: 1,
    precision: 0.5,
    recall: 1 / 3,
    mistakes: [{ id: 'mislabelled' }],
  });
  expect(stderr).toContain('Line 4: The row has no "label"');
  expect(code).toBe(1);
});
