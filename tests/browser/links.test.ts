import { build } from 'esbuild';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Browser, chromium, type Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findChromium, HOW_TO_INSTALL_CHROMIUM } from '../../scripts/lib/chromium';
import { NODE_ONLY } from '../../scripts/lib/copy-recognition';

const TEXT = 'The Osk bridge opened in 1936.';
const files = new Map<string, [string, string | Uint8Array]>([
  ['/', ['text/html', '<title>Links</title>']],
  ['/story', ['text/html', `<title>Osk</title><article><p>${TEXT}</p></article>`]],
  ['/core.wasm', ['application/wasm', readFileSync('dist/wasm/plumbline_bg.wasm')]],
]);
const cookies: unknown[] = [];
const server = createServer(({ url = '', headers }, response) => {
  const [type, body] = files.get(url) ?? [];
  if (url === '/story' || url === '/moved') cookies.push(headers.cookie);
  if (url === '/moved') response.writeHead(302, { location: '/story' }).end();
  else response.writeHead(type ? 200 : 404, { 'content-type': type ?? 'text/plain' }).end(body);
});
let browser: Browser;
let page: Page;

beforeAll(async () => {
  const { outputFiles } = await build({
    entryPoints: { worker: 'pkg/runtime/browser-worker.ts', page: 'pkg/runtime/browser.ts' },
    outdir: '/',
    write: false,
    bundle: true,
    splitting: true,
    external: NODE_ONLY,
    format: 'esm',
  });
  for (const { path, contents } of outputFiles) files.set(path, ['text/javascript', contents]);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const executablePath = findChromium();
  if (!executablePath) throw new Error(HOW_TO_INSTALL_CHROMIUM);
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'];
  browser = await chromium.launch({ executablePath, args });
  page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.evaluate('document.cookie = "session=1"');
});

afterAll(async () => {
  await browser?.close();
  server.close().closeAllConnections();
});

/** As text, because the test runner would rewrite an `import` in a function. */
function withCore(options: string, call: string) {
  return page.evaluate(`import('/page.js').then(({ browserCore }) => {
    const core = browserCore({ workerUrl: '/worker.js', wasmUrl: '/core.wasm', models: 'm', ${options} });
    return ${call}.catch((error) => error.message).finally(() => core.close());
  })`);
}

const READ_MOVED = `core.run('read_url', location.origin + '/moved')`;

test('a redirect is followed, without cookies, when the host supplies its target', async () => {
  const document = await withCore(`redirectTarget: () => '/story'`, READ_MOVED);
  expect(document).toMatchObject({ title: 'Osk', text: expect.stringContaining(TEXT) });
  expect(cookies).toEqual([undefined, undefined]);
});

test('a redirect is refused when its target is hidden, or is another local origin', async () => {
  expect(await withCore('', READ_MOVED)).toContain('cannot be seen');
  const elsewhere = `redirectTarget: (url) => url.replace('127.0.0.1', 'localhost')`;
  expect(await withCore(elsewhere, READ_MOVED)).toContain('local or private');
});

test("a page hands over a file's bytes and gets its documents", async () => {
  const call = `core.readFile({ name: 'a.txt', bytes: new TextEncoder().encode('${TEXT}') })`;
  expect(await withCore('', call)).toMatchObject({ documents: [{ id: 'a.txt', text: TEXT }] });
});
