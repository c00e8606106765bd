// A real browser on the benchmark's page, which can reach only loopback.
import { build } from 'esbuild';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findChromium } from '../../../scripts/lib/chromium';
import { NODE_ONLY } from '../../../scripts/lib/copy-recognition';
import { findFirefox } from '../../../scripts/lib/firefox';
import type { Folders } from '../../../scripts/lib/measuring';
import { startMirror } from '../../../scripts/lib/mirror';
import { root } from '../../../scripts/lib/shell';
import { LOOPBACK_ONLY } from '../../support/browser';
import type { methods } from './contestant';
import type { commands } from './page';
import { peakLoop } from './peak';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

type Commands = typeof commands;
type Methods = typeof methods;
export type Arena = Awaited<ReturnType<typeof openArena>>;

export async function openArena({ work }: Folders, name: 'chrome' | 'firefox') {
  const folder = join(work, 'speed');
  await writePage(folder);
  const folders: Record<string, string> = {
    run: folder,
    onnx: join(work, 'onnx'),
    library: join(work, 'fool-me-twice'),
    wasm: join(root, 'dist/wasm'),
    ort: join(root, 'node_modules/onnxruntime-web/dist'),
  };
  const server = createServer((request, response) => {
    const [, top = '', file = ''] = new URL(request.url ?? '/', 'http://localhost').pathname.split(
      '/',
    );
    const path = join(folders[top] ?? folder, file);
    if (!file || !existsSync(path)) return void response.writeHead(404).end();
    // Only an isolated page may measure its memory.
    response.writeHead(200, {
      'content-type': TYPES[extname(file)] ?? 'application/octet-stream',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
      'cache-control': 'no-store',
    });
    createReadStream(path).pipe(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const mirror = await startMirror();
  const asRoot = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const browser = await puppeteer.launch({
    browser: name,
    executablePath: name === 'chrome' ? findChromium() : findFirefox(),
    protocolTimeout: 1_800_000,
    args:
      name === 'chrome'
        ? [
            ...asRoot,
            LOOPBACK_ONLY,
            '--no-proxy-server',
            '--enable-blink-features=ForceEagerMeasureMemory',
          ]
        : [],
    // Loopback bypasses a proxy, and nothing else gets past one that does not exist.
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.socks': '127.0.0.1',
      'network.proxy.socks_port': (server.address() as AddressInfo).port,
      'network.proxy.socks5_remote_dns': true,
      'network.proxy.failover_direct': false,
    },
  });
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/run/index.html`);
  const command = <Name extends keyof Commands>(name: Name, ...input: Parameters<Commands[Name]>) =>
    page.evaluate(`commands.${name}(...${JSON.stringify(input)})`) as Promise<
      Awaited<ReturnType<Commands[Name]>>
    >;
  return {
    folder,
    mirror: mirror.url,
    version: await browser.version(),
    command,
    ask: <Name extends keyof Methods>(
      who: string,
      method: Name,
      input?: Parameters<Methods[Name]>[0],
    ) => command('ask', who, method, input) as ReturnType<Methods[Name]>,
    /** Megabytes that Chromium's renderers hold in RAM. Its own count leaves out nested workers. */
    async resident() {
      const session = await browser.target().createCDPSession();
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      await session.detach();
      const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
      const lines = String(execFileSync('ps', ['-o', 'rss=', '-p', ids.join()])).split('\n');
      return lines.reduce((sum, kibibytes) => sum + Number(kibibytes), 0) * 0.001024;
    },
    async close() {
      await browser.close();
      await mirror.close();
      server.close().closeAllConnections();
    },
  };
}

async function writePage(folder: string): Promise<void> {
  mkdirSync(folder, { recursive: true });
  await build({
    absWorkingDir: root,
    entryPoints: {
      page: 'tests/bench/speed/page.ts',
      contestant: 'tests/bench/speed/contestant.ts',
      worker: 'pkg/runtime/browser-worker.ts',
    },
    outdir: folder,
    bundle: true,
    external: NODE_ONLY,
    splitting: true,
    format: 'esm',
  });
  writeFileSync(join(folder, 'index.html'), '<script type="module" src="page.js"></script>');
  writeFileSync(join(folder, 'peak.wasm'), peakLoop());
}
