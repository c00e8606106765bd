// The engine's check with a library, links and the cache, as the extension calls it.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';

const scratch = scratchFolder();
const core = nodeCore({ library: scratch.path('library'), cache: scratch.path('results') });
const site = createServer((request, response) =>
  request.url === '/report'
    ? response
        .writeHead(200, { 'content-type': 'text/html' })
        .end('<title>Ferry report</title><p>The Osk ferry carried 90,000 passengers in 2024.</p>')
    : response.writeHead(404).end(),
);
let origin: string;

const check = async (text: string, request = {}) =>
  (await core.run('check', { text, ...request })).claims;

beforeAll(async () => {
  await new Promise<void>((resolve) => site.listen(0, '127.0.0.1', resolve));
  origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  await core.run('configure', {
    use_library: true,
    use_judge: true,
    sources: [],
    allowed_origins: [origin],
  });
  await core.run('add_documents', [
    {
      id: 'bridge',
      title: 'Harwick Bridge',
      url: 'https://example.org/bridge',
      collection: 'roads',
      text: 'The Harwick Bridge opened in 1936. It cost £2 million. It carries 40,000 cars a day.',
    },
    {
      id: 'mayor',
      title: 'Ilse Varga',
      collection: 'people',
      text: 'Ilse Varga opened the Osk library in 2023.',
    },
  ]);
});
afterAll(() => {
  core.close();
  site.close();
});

test('a sentence with three facts gives three verdicts, each on its own words', async () => {
  const text =
    'The Harwick Bridge opened in 1936, cost £5 million and carries 40,000 cars a day. Is it safe?';
  const claims = await check(text);
  expect(claims.map((claim) => claim.verdict ?? claim.state)).toEqual([
    'TRUE',
    'FALSE',
    'TRUE',
    'not_checkable',
  ]);
  expect(text.slice(claims[1].start, claims[1].end)).toBe('cost £5 million');
});

test('"she" and "last year" are resolved from the page and its date', async () => {
  const context = { before: 'Ilse Varga is a busy woman. ', date: '2024-03-01' };
  expect(await check('She opened the Osk library last year.', context)).toMatchObject([
    { text: 'Ilse Varga opened the Osk library in 2023.', verdict: 'TRUE', as_of: '2024-03-01' },
  ]);
});

test('a page is not its own evidence, and only the chosen collections are', async () => {
  const claim = 'The Harwick Bridge opened in 1936.';
  expect(await check(claim, { url: 'https://www.example.org/bridge/' })).toMatchObject([
    { verdict: 'UNCERTAIN' },
  ]);
  expect(await check(claim, { collections: ['people'] })).toMatchObject([{ verdict: 'UNCERTAIN' }]);
  expect(await check(claim, { collections: ['roads'] })).toMatchObject([{ verdict: 'TRUE' }]);
});

test("a sentence's own link is read, and a dead one is named and never cached", async () => {
  const text = 'The Osk ferry carried 90,000 passengers in 2024. The Osk ferry was built in 1970.';
  const links = [
    { url: `${origin}/report`, start: 22 },
    { url: `${origin}/gone`, start: 60 },
  ];
  await check(text, { links });
  expect(await check(text, { links })).toMatchObject([
    {
      verdict: 'TRUE',
      cached: true,
      citations: [
        { title: 'Ferry report', link: expect.stringContaining(`${origin}/report#:~:text=`) },
      ],
    },
    {
      verdict: 'UNCERTAIN',
      cached: false,
      warnings: [{ message: expect.stringContaining('404') }],
    },
  ]);
});

test('a result is served again until the user, the date or the library says otherwise', async () => {
  const claim = 'The Harwick Bridge cost £2 million in all.';
  const isCached = async (request = {}) => (await check(claim, request))[0].cached;
  expect([await isCached({ cache: 'off' }), await isCached(), await isCached()]).toEqual([
    false,
    false,
    true,
  ]);
  expect([await isCached({ cache: 'refresh' }), await isCached({ date: '2020-01-01' })]).toEqual([
    false,
    false,
  ]);
  await core.run('add_documents', [{ id: 'otters', title: 'Otters', text: 'Otters eat fish.' }]);
  expect([await isCached(), await isCached()]).toEqual([false, true]);
});
