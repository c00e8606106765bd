// What the engine does for a whole page: order, caps on paid calls, links and publishing.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import type { JobEvent } from '../../pkg/core-types';
import { nodeCore } from '../../pkg/runtime/node';
import { scratchFolder } from '../support/cli';
import { serveJson } from '../support/json-server';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { scriptedAnswer } from '../support/scripted-llm';

const scratch = scratchFolder();
const core = nodeCore({
  library: scratch.path('library'),
  cache: scratch.path('results'),
  records: scratch.path('records'),
});
const site = createServer(({ url }, response) =>
  url === '/report'
    ? response
        .writeHead(200, { 'content-type': 'text/html' })
        .end('<title>Ferry report</title><p>The Osk ferry carried 90,000 passengers in 2024.</p>')
    : response.writeHead(url === '/paid' ? 402 : 404).end(),
);
const BRIDGE = 'The Harwick Bridge opened in 1936.';
const POOL = 'The Osk swimming pool cost £3 million.';
const FERRY = 'The Osk ferry carried 90,000 passengers in 2024.';
let origin: string;

const configure = (more = {}) =>
  core.run('configure', {
    use_library: true,
    use_judge: true,
    sources: [],
    allowed_origins: [origin],
    ...more,
  });

beforeAll(async () => {
  await new Promise<void>((resolve) => site.listen(0, '127.0.0.1', resolve));
  origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  await configure();
  await core.run('add_documents', [
    { id: 'bridge', title: 'Harwick Bridge', url: 'https://www.example.org/bridge', text: BRIDGE },
    { id: 'memo', title: 'Osk swimming pool', url: 'http://wiki.lan/pool', text: POOL },
  ]);
});
afterAll(() => {
  core.close();
  site.close();
});

test('a scan lists its claims at once, and checks those in view first', async () => {
  const towns = ['Leeds', 'York', 'Hull', 'Bath', 'Derby', 'Ely', 'Ripon', 'Wells'];
  const text = towns.map((town, n) => `Rents in ${town} rose by ${n + 2}% in 2021.`).join(' ');
  const scan = { page: 'rents', part: 0 };
  await core.run('look_at', { ...scan, start: text.indexOf('Rents in Ely'), end: text.length });
  const events: JobEvent[] = [];
  const report = await core.run('check', { text, scan }, { onEvent: (e) => events.push(e) });
  expect(events[0]).toEqual({ type: 'claims', claims: await core.run('find_claims', { text }) });
  const order = events.flatMap((event) => (event.type === 'result' ? [event.index] : []));
  expect(order.slice(0, 3).sort()).toEqual([5, 6, 7]);
  expect(report.claims.map((claim) => claim.text.split(' ')[2])).toEqual(towns);
});

test('paid calls stop at the cap, and an automatic scan makes none and reads nothing private', async () => {
  const server = await startLlmServer({ answer: scriptedAnswer([]) });
  const url = await serveJson(() => [200, { hitCount: 0, resultList: { result: [] } }]);
  onTestFinished(async () => void (await Promise.all([server.close(), configure()])));
  const llm = { provider: 'openai-compatible', url: server.url, model: LLM_MODEL };
  await configure({ llm, sources: [{ kind: 'europe-pmc', url }], spending: { per_page: 1 } });
  const text = `${BRIDGE} ${POOL}`;

  const unasked = await core.run('check', {
    text: `${FERRY} ${text}`,
    links: [{ url: `${origin}/report`, start: 4 }],
    scan: { page: 'a', part: 0, automatic: true },
  });
  expect(unasked.claims).toMatchObject(Array(3).fill({ doubt: 'nothing_found' }));
  expect(server.requests).toEqual([]);

  const { claims } = await core.run('check', { text, scan: { page: 'b', part: 0 } });
  expect(server.requests).toHaveLength(1);
  expect(await core.run('usage', 'b')).toEqual({ today: 1, page: 1, spot_checks: 0 });
  expect(claims).toContainEqual(
    expect.objectContaining({
      verdict: 'TRUE',
      decided_by: 'the on-device judge',
      warnings: [expect.objectContaining({ kind: 'quota' })],
    }),
  );
});

test('each link is audited against its own sentence, and dead ones are listed', async () => {
  const linked = [
    ['The Osk ferry carried 90,000 passengers in 2024.', '/report'],
    ['The Osk ferry carried 150,000 passengers in 2024.', '/report'],
    ['The mayor resigned in March 2020.', '/report'],
    ['Is the ferry worth it?', '/report'],
    ['Is the bridge worth it?', '/gone'],
    ['The harbour was dredged in 2019.', '/paid'],
  ];
  const text = linked.map(([sentence]) => sentence).join(' ');
  const links = linked.map(([words, path]) => ({
    url: origin + path,
    start: text.indexOf(words) + 4,
  }));
  const report = await core.run('audit_links', { text, links });
  expect(report.links).toMatchObject([
    { status: 'supported', citations: [{ quote: linked[0][0] }] },
    { status: 'unsupported', objection: expect.stringContaining('150,000') },
    { status: 'unsupported', citations: [] },
    { state: 'not_checkable' },
    { state: 'dead', text: 'Is the bridge worth it?' },
    { state: 'unread' },
  ]);
});

test('a link answers for its own clause, and a bare pointer for nothing', async () => {
  const text = `The council has 45 members but t${FERRY.slice(1)} Read more.`;
  const links = ['has', 'carried', 'more'].map((word) => ({
    url: `${origin}/report`,
    start: text.indexOf(word),
  }));
  expect((await core.run('audit_links', { text, links })).links).toMatchObject([
    { text: 'The council has 45 members.', status: 'unsupported' },
    { text: FERRY, start: text.indexOf('the Osk'), status: 'supported' },
  ]);
});

test('a copy of the page confirms nothing, from the cache or in a debate', async () => {
  const claim = 'The Varde tunnel carried 2 million lorries across the border in 2021.';
  const after = ` Its operator raised the toll for heavy lorries by 12% in 2022. The tunnel authority employed 340 engineers and guards in 2023.`;
  const copy = { id: 'wire', title: 'Varde tunnel', text: claim + after };
  const verdict = async (more = {}) =>
    (await core.run('check', { text: claim, evidence: [copy], ...more })).claims[0];
  expect(await verdict()).toMatchObject({ verdict: 'TRUE' });
  expect(await verdict({ after })).toMatchObject({ verdict: 'UNCERTAIN', cached: false });

  const debate = async (context?: string) => {
    const request = { text: claim, context, documents: [copy], only_documents: true, rounds: 1 };
    return JSON.stringify(await core.run('debate', request));
  };
  expect(await debate()).toContain('"doc_id":"wire"');
  expect(await debate(claim + after)).not.toContain('"doc_id":"wire"');
});

test('a debate that is told to anonymise sends no name, whatever the settings', async () => {
  const asked: string[] = [];
  const url = await serveJson((request) => {
    asked.push(decodeURIComponent(request.url));
    return [200, { hitCount: 0, resultList: { result: [] } }];
  });
  onTestFinished(async () => void (await configure()));
  await configure({ use_library: false, sources: [{ kind: 'europe-pmc', url }] });
  const request = { text: 'Jane Okafor runs the swimming pool.', rounds: 1, is_private: true };
  await core.run('debate', { ...request, anonymize: true });
  expect(asked.splice(0).join()).toMatch(/^(?!.*okafor).*swimming/i);
  await core.run('debate', request);
  expect(asked.join()).toMatch(/okafor/i);
});

test('a publication holds public quotes only', async () => {
  const text = `🌍 Bridges. ${BRIDGE} ${POOL}`;
  const { claims } = await core.run('check', { text, scan: { page: 'c', part: 0 } });
  const { publication, left_out } = await core.run('publish', { text, claims });
  expect(publication.verdicts).toMatchObject([
    { words: BRIDGE, before: '🌍 Bridges. ', quotes: [{ quote: BRIDGE, source: 'example.org' }] },
  ]);
  expect(left_out).toEqual([{ text: POOL, reason: expect.stringContaining('private') }]);
  expect(JSON.stringify(publication)).not.toContain('wiki.lan');
});
