// A real MediaWiki on loopback that holds the pages in fixtures/wiki, and a replay of its replies.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { aptInstall } from '../../scripts/lib/apt';
import { output, Stop } from '../../scripts/lib/shell';
import { freePort, startProgram } from './program';

const MEDIAWIKI = '/usr/share/mediawiki';
const PACKAGES = ['mediawiki', 'php-cli', 'php-sqlite3'];
const PAGES = fileURLToPath(new URL('../fixtures/wiki/pages', import.meta.url));
const RECORDING = fileURLToPath(new URL('../fixtures/wiki/replies.json', import.meta.url));

export interface Wiki {
  /** The address of `api.php`. */
  url: string;
  requests: { parameters: URLSearchParams; headers: IncomingHttpHeaders }[];
  close: () => Promise<void>;
}

export function installMediaWiki(): void {
  if (existsSync(MEDIAWIKI) && output('php', ['-m'])?.includes('pdo_sqlite')) return;
  if (!aptInstall(PACKAGES))
    throw new Stop(`MediaWiki is missing: run "sudo apt-get install ${PACKAGES.join(' ')}".`);
}

/** With `PLUMBLINE_RECORD=1`, closing it rewrites the replies that `startRecordedWiki` serves. */
export async function startMediaWiki(): Promise<Wiki> {
  const folder = mkdtempSync(join(tmpdir(), 'plumbline-wiki-'));
  const address = `127.0.0.1:${await freePort()}`;
  const variables = { MW_CONFIG_FILE: join(folder, 'LocalSettings.php') };
  const maintain = (script: string, args: string[], input = '') =>
    execFileSync('php', [join(MEDIAWIKI, 'maintenance', script), ...args], {
      env: { ...process.env, ...variables },
      input,
    });
  maintain('install.php', [
    ...['--dbtype=sqlite', `--dbpath=${folder}`, `--confpath=${folder}`, '--extensions=Cite'],
    ...[`--server=http://${address}`, '--scriptpath=', `--pass=${crypto.randomUUID()}`],
    ...['Test wiki', 'Admin'],
  ]);
  for (const file of readdirSync(PAGES)) {
    maintain('edit.php', [basename(file, '.wiki')], readFileSync(join(PAGES, file), 'utf8'));
  }
  maintain('rebuildtextindex.php', []);
  const api = `http://${address}/api.php`;
  const ready = `${api}?action=query&format=json`;
  const php = await startProgram(['php', '-S', address, '-t', MEDIAWIKI], ready, variables);

  const replies: Record<string, unknown> = {};
  const front = await serve(async (query) => {
    const response = await fetch(`${api}?${query}`);
    replies[query] = await response.clone().json();
    return response;
  });
  const close = async () => {
    await Promise.all([front.close(), php.close()]);
    rmSync(folder, { recursive: true });
    if (!process.env.PLUMBLINE_RECORD) return;
    const sorted = Object.entries(replies).sort(([a], [b]) => a.localeCompare(b));
    writeFileSync(RECORDING, `${JSON.stringify(Object.fromEntries(sorted), null, 2)}\n`);
  };
  return { ...front, close };
}

/** `interfere` may answer a request instead. One that was never recorded gets 400. */
export function startRecordedWiki(interfere?: () => Response | undefined): Promise<Wiki> {
  const replies = JSON.parse(readFileSync(RECORDING, 'utf8')) as Record<string, unknown>;
  const replay = (query: string) =>
    Response.json(replies[query] ?? 'Not recorded', { status: query in replies ? 200 : 400 });
  return serve((query) => Promise.resolve(interfere?.() ?? replay(query)));
}

async function serve(answer: (query: string) => Promise<Response>): Promise<Wiki> {
  const requests: Wiki['requests'] = [];
  const server = createServer(({ url = '', method, headers }, outgoing) => {
    outgoing.setHeader('access-control-allow-origin', '*');
    outgoing.setHeader('access-control-allow-headers', 'api-user-agent');
    if (method === 'OPTIONS') return void outgoing.end();
    const parameters = new URLSearchParams(url.split('?')[1]);
    requests.push({ parameters, headers });
    void answer(parameters.toString()).then(async (response) => {
      const wait = response.headers.get('retry-after');
      outgoing.writeHead(response.status, wait ? { 'retry-after': wait } : {});
      outgoing.end(await response.text());
    });
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = async () => {
    server.close().closeAllConnections();
    await once(server, 'close');
  };
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/api.php`,
    requests,
    close,
  };
}
