// Text recognition, in the built worker.
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createPlumbline } from '../../pkg/api/node';
import type { ClaimResult, Document, Finding } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { runCli, scratchFolder } from '../support/cli';
import { emailOf } from '../support/emails';
import { printed } from '../support/files';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { flat, NOTICE, picture, picturePath, PIER, SCAN, scannedPdf } from '../support/pictures';
import { scriptedAnswer } from '../support/scripted-llm';

const scratch = scratchFolder();
const core = nodeCore({ cache: scratch.path('results'), records: scratch.path('records') });
afterAll(() => core.close());

const read = (name: string, bytes: Uint8Array = picture(name)) => core.readFile({ name, bytes });
const readOne = async (...file: Parameters<typeof read>) => (await read(...file)).documents[0];
const picturesIn = ({ blocks = [] }: Document) => blocks.filter((it) => it.kind === 'picture');
const WRONG = 'The new pier at Osk cost £84 million to build.';

test.each(['notice.png', 'notice.jpg', 'notice.webp'])('%s is read, line by line', async (name) => {
  const document = await readOne(name);
  expect(flat(document.text)).toBe(NOTICE);
  const [{ lines, image }] = picturesIn(document);
  expect(document.text.slice(lines[1].start, lines[1].end)).toBe(PIER);
  // The line was drawn from 40 of 900 pixels across, on a baseline at 130 of 240.
  const [left, top, , bottom] = lines[1].frame;
  expect(Math.abs(left - 44)).toBeLessThan(5);
  expect([top < 541, bottom > 541, bottom - top < 150]).toEqual([true, true, true]);
  expect(Buffer.from(image, 'base64').toString('latin1', 1, 4)).toBe('PNG');
});

test('a picture that is attached to an e-mail is read', async () => {
  const mail = emailOf('See this.', [['notice.png', picture('notice.png'), 'image/png']]);
  expect(flat((await read('a.eml', Buffer.from(mail))).documents[1].text)).toBe(NOTICE);
});

test('what is too large, damaged or of another format is refused with its cause', async () => {
  const huge = picture('notice.png');
  huge.writeUInt32BE(50_000, 20);
  await expect(read('a.png', huge)).rejects.toThrow('it has 900 × 50000 pixels, and the limit is');
  for (const name of ['notice.png', 'notice.jpg', 'notice.webp'])
    for (const length of [14, 300])
      await expect(read(name, picture(name).subarray(0, length))).rejects.toThrow('damaged');
  await expect(read('a.gif', Buffer.from('GIF89a'))).rejects.toThrow('a picture in GIF');
  await expect(read('a.pdf', scannedPdf(Array(501).fill(SCAN)))).rejects.toThrow(
    'it has 501 scanned pages, and the limit is 500',
  );
  expect(flat((await readOne('notice.png')).text)).toBe(NOTICE);
});

test('the scanned pages of a mixed file are read in their place, and an illegible one is named', async () => {
  const typed = printed([40, 200, 'Tolls rose.']);
  const mirrored = 'q -612 0 0 163.2 612 628.8 cm /P Do Q';
  const { documents, problems } = await read('a.pdf', scannedPdf([SCAN, typed, SCAN, mirrored]));
  const [{ text, page_starts }] = documents;
  expect(flat(text)).toBe(`${NOTICE} Tolls rose. ${NOTICE}`);
  expect(picturesIn(documents[0]).map(({ start }) => start)).toEqual([0, page_starts[2]]);
  expect(problems).toMatchObject([{ message: expect.stringContaining('Not read: page 4.') }]);
});

test.each([
  ['upside down', 'q -612 0 0 -163.2 612 792 cm /P Do Q', ''],
  ['on its left side', 'q 0 612 -163.2 0 200 90 cm /P Do Q', ''],
  ['on its right side', 'q 0 -612 163.2 0 200 700 cm /P Do Q', ''],
  ['on its side, and turned by the file', 'q 0 612 -163.2 0 200 90 cm /P Do Q', '/Rotate 90'],
])('a page that was scanned %s is read', async (_, drawn, page) => {
  expect(flat((await readOne('a.pdf', scannedPdf([drawn], { page }))).text)).toBe(NOTICE);
});

test('words of a scan that are painted over stay unread', async () => {
  const { text } = await readOne('a.pdf', scannedPdf([`${SCAN} 1 g 0 695 612 30 re f`]));
  expect(flat(text)).toBe(NOTICE.replace(`${PIER} `, ''));
});

test('a long scan tells its progress, and can be cancelled', async () => {
  const [job, heard] = [new AbortController(), [] as string[]];
  const onPage = (done: number, total: number) =>
    heard.push(`${done} of ${total}`) === 3 && job.abort();
  const file = { name: 'a.pdf', bytes: scannedPdf(Array(100).fill(SCAN)) };
  await expect(core.readFile(file, { signal: job.signal, onPage })).rejects.toThrow('cancelled');
  expect(heard).toEqual(['0 of 100', '1 of 100', '2 of 100']);
});

async function check(text: string, name: string) {
  const evidence = [await readOne(name)];
  const report = await core.run('check', { text, one_claim: true, evidence, cache: 'off' });
  expect((await core.run('verify', { report })).faults).toEqual([]);
  return { report, claim: report.claims[0] as ClaimResult & Finding };
}

test('a figure that was read with doubt makes no FALSE, and verify repeats the rule', async () => {
  await core.run('configure', { use_library: false, sources: [], use_judge: true });
  expect((await check(WRONG, 'notice.png')).claim).toMatchObject({
    verdict: 'FALSE',
    citations: [{ quote: PIER, place: 'read from a picture' }],
  });
  const { report, claim } = await check(WRONG, 'smudged.png');
  expect(claim.verdict).toBe('UNCERTAIN');
  expect(claim.citations[0].objection).toContain('check the picture');
  delete claim.citations[0].blocks;
  expect((await core.run('verify', { report })).faults).not.toEqual([]);
});

test('nor does a figure that one look-alike digit parts from the claim', async () => {
  const { claim } = await check(PIER.replace('£48', '£43'), 'notice.png');
  expect(claim.verdict).toBe('UNCERTAIN');
  expect(claim.citations[0].objection).toContain('check the picture');
});

test('an LLM cannot rest a FALSE on a doubtful figure either', async () => {
  const { text } = await readOne('smudged.png');
  const whole = /The new pier.*?build/.exec(text)[0];
  const server = await startLlmServer({
    answer: scriptedAnswer([{ claim: '£84', verdict: 'false', quote: whole }]),
  });
  onTestFinished(server.close);
  const llm = { provider: 'openai-compatible' as const, url: server.url, model: LLM_MODEL };
  await core.run('configure', { use_library: false, sources: [], llm, use_judge: true });
  await core.run('examine_llm', llm);
  const { claim } = await check(WRONG, 'smudged.png');
  expect(claim.verdict).toBe('UNCERTAIN');
  expect(claim.citations[0].objection).toContain('check the picture');
});

test('a draft that differs from a doubtful figure sends her to the picture', async () => {
  const draft = scratch.write('draft.txt', WRONG);
  const { stdout } = await runCli(['draft', draft, '--document', picturePath('smudged.png')]);
  expect(stdout).toMatch(/check\s+the\s+picture[^]*read\s+from\s+a\s+picture/);
});

test.each([['claims'], ['draft', '--document', picturePath('notice.png')]])(
  '%s names the doubtful words of the picture that it is given',
  async (command, ...options) => {
    const { stderr } = await runCli([command, picturePath('smudged.png'), ...options]);
    expect(stderr).toMatch(/smudged.png were read with doubt: “/);
  },
);

test('the API counts the pages of a scan', async () => {
  const [plumbline, heard] = [createPlumbline(), [] as object[]];
  onTestFinished(() => plumbline.close());
  const file = { name: 'a.pdf', bytes: scannedPdf([SCAN, SCAN]) };
  await plumbline.read(file, { onPage: (progress) => heard.push(progress) });
  expect(heard).toEqual([0, 1].map((done) => ({ name: 'a.pdf', done, total: 2 })));
});
