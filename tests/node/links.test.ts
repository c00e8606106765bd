import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { nodeCore } from '../../pkg/runtime/node';
import { nodeWeb } from '../../pkg/runtime/node-web';
import { runCli, scratchFolder } from '../support/cli';

const TEXT = 'The Osk bridge opened in 1936.';
const PLAIN = { 'content-type': 'text/plain' };

async function serve(answer: RequestListener) {
  const seen: { url?: string; cookie?: string }[] = [];
  const server = createServer((request, response) => {
    seen.push({ url: request.url, cookie: request.headers.cookie });
    answer(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterAll(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { origin: `http://127.0.0.1:${port}`, port, seen };
}

const neighbour = await serve((_, response) => response.writeHead(200, PLAIN).end(TEXT));
let isHanging = false;
const site = await serve(({ url = '' }, response) => {
  const zipped = (text: string | Buffer) =>
    response.writeHead(200, { ...PLAIN, 'content-encoding': 'gzip' }).end(gzipSync(text));
  const redirect = (location: string) =>
    response.writeHead(302, { location, 'set-cookie': 'seen=1' }).end();
  const routes: Record<string, () => unknown> = {
    '/story': () => zipped(TEXT),
    '/moved': () => redirect('/story'),
    '/away': () => redirect(neighbour.origin),
    '/loop': () => redirect('/loop'),
    '/paid': () => response.writeHead(403).end(),
    '/film': () => response.writeHead(200, { 'content-type': 'video/mp4' }).end('film'),
    '/huge': () => zipped(Buffer.alloc(65 << 20)),
    '/cut': () => response.writeHead(200, PLAIN).write(TEXT, () => response.destroy()),
    '/hang': () => ((isHanging = true), response.on('close', () => (isHanging = false))),
  };
  (routes[url] ?? (() => response.writeHead(404).end()))();
});

const scratch = scratchFolder();
const core = nodeCore();
afterAll(() => core.close());

test('follows a redirect without its cookie', async () => {
  expect(await core.run('read_url', `${site.origin}/moved#top`)).toMatchObject({
    id: `${site.origin}/moved`,
    url: `${site.origin}/story`,
    text: TEXT,
  });
  expect(site.seen).toEqual([{ url: '/moved' }, { url: '/story' }]);
});

test.each([
  ['/gone', 'dead link'],
  ['/paid', 'paywall'],
  ['/film', 'video/mp4'],
  ['/huge', 'too large'],
  ['/cut', 'broke off'],
  ['/loop', 'still redirects'],
  ['/away', 'local or private'],
])('names the fault of %s', async (path, cause) => {
  await expect(core.run('read_url', site.origin + path)).rejects.toThrow(cause);
  expect(neighbour.seen).toEqual([]);
});

test('cancelling drops the connection', async () => {
  const stop = new AbortController();
  const reading = core.run('read_url', `${site.origin}/hang`, { signal: stop.signal });
  await expect.poll(() => isHanging).toBe(true);
  stop.abort();
  await expect(reading).rejects.toThrow('cancelled');
  await expect.poll(() => isHanging, { timeout: 10_000 }).toBe(false);
});

test('connects to the address that was checked, without looking the name up again', async () => {
  const url = `http://unresolvable.invalid:${site.port}/story`;
  const request = { url, addresses: ['127.0.0.1'], max_bytes: 100 };
  const { signal } = new AbortController();
  const { body } = await nodeWeb.get({ ...request, signal }, () => undefined);
  expect(body).toEqual(new TextEncoder().encode(TEXT));
});

test('library add takes URLs, and --allow-origin opens one more origin', async () => {
  const urls = [`${site.origin}/gone`, `${site.origin}/away`];
  const options = ['--library', scratch.path('library'), '--allow-origin', neighbour.origin];
  const { code, stdout, stderr } = await runCli(['library', 'add', ...urls, ...options]);
  expect(stdout).toContain('1 added');
  expect(stderr).toContain('dead link');
  expect(code).toBe(1);
});
