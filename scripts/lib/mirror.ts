import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FileStore } from '../../pkg/storage/file-store';
import { modelsFolder } from '../../pkg/storage/folders';

export type Handler = (request: IncomingMessage, response: ServerResponse) => unknown;

export interface Mirror {
  url: string;
  close(): Promise<void>;
}

interface Part {
  path: string;
  size: number;
}

/** Serves the downloads in the user's model cache on loopback, under the hub's paths. */
export async function startMirror(handler: Handler = serveModels): Promise<Mirror> {
  const server = createServer((request, response) => void handler(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

export async function serveModels(
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader('access-control-allow-origin', '*');
  response.setHeader('access-control-allow-headers', 'range');
  if (request.method === 'OPTIONS') return void response.writeHead(204).end();
  try {
    const parts = await partsAt(request.url ?? '');
    if (parts.length === 0) return void response.writeHead(404).end();

    const size = parts.reduce((sum, part) => sum + part.size, 0);
    const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '');
    const start = Number(range?.[1] ?? 0);
    const end = range?.[2] ? Math.min(Number(range[2]) + 1, size) : size;
    if (start >= end) return void response.writeHead(416).end();

    if (range) response.setHeader('content-range', `bytes ${start}-${end - 1}/${size}`);
    response.writeHead(range ? 206 : 200, { 'content-length': end - start });
    await pipeline(bytesOf(parts, start, end), response);
  } catch {
    // The client left, or the cache was cleared meanwhile.
    response.destroy();
  }
}

/** The parts are named in `src/models/install/parts.rs`. The cache holds one revision only. */
async function partsAt(url: string): Promise<Part[]> {
  const names = /^\/([^/]+)\/([^/]+)\/resolve\/[^/]+\/([^/?]+)/.exec(url)?.slice(1);
  if (!names) return [];
  const prefix = `${names.join('.').toLowerCase()}.part-`;
  const keys = await new FileStore(modelsFolder()).keys();
  const paths = keys
    .filter((key) => key.startsWith(prefix))
    .map((key) => join(modelsFolder(), key));
  return Promise.all(paths.sort().map(async (path) => ({ path, size: (await stat(path)).size })));
}

async function* bytesOf(parts: Part[], start: number, end: number): AsyncGenerator<Buffer> {
  let offset = 0;
  for (const { path, size } of parts) {
    const wanted = { start: Math.max(start - offset, 0), end: Math.min(end - offset, size) - 1 };
    if (wanted.start <= wanted.end) yield* createReadStream(path, wanted);
    offset += size;
  }
}
