// Node's `fetch` would look a name up a second time, and could then be given a private address.
import { lookup } from 'node:dns/promises';
import { get as httpGet, type IncomingMessage } from 'node:http';
import { get as httpsGet } from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { pipeline, Readable } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { bodyOf, type LinkReply, type Web } from './links';

const HEADERS = {
  'user-agent': 'Mozilla/5.0 (compatible; Plumbline)',
  accept: 'text/html, application/pdf, */*;q=0.8',
  'accept-encoding': 'gzip, br',
};

export const nodeWeb: Web = {
  resolve: async (name) => (await lookup(name, { all: true })).map(({ address }) => address),
  async get({ url, addresses, max_bytes, signal }) {
    const options = { headers: HEADERS, signal, agent: false, lookup: only(addresses) };
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      (url.startsWith('https:') ? httpsGet : httpGet)(url, options, resolve).on('error', reject),
    );
    const status = response.statusCode ?? 500;
    // Node reads headers as Latin-1, and servers send an address as UTF-8.
    const headers: LinkReply['headers'] = Object.entries(response.headers).map(([name, value]) => [
      name,
      Buffer.from(String(value), 'latin1').toString(),
    ]);
    const ok = status >= 200 && status < 300;
    const body = ok ? (Readable.toWeb(decompressed(response)) as Response['body']) : null;
    return { status, headers, body: await bodyOf({ ok, body }, max_bytes) };
  },
};

function only(addresses: string[]): LookupFunction | undefined {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const [first] = found;
  if (!first) return undefined;
  return (_name, { all }, answer) =>
    process.nextTick(() => (all ? answer(null, found) : answer(null, first.address, first.family)));
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers['content-encoding'] ?? '';
  if (!/^(br|(x-)?gzip|deflate)$/i.test(encoding)) return response;
  const decoder = /br/i.test(encoding) ? createBrotliDecompress() : createUnzip();
  // An error also ends the decoder, whose reader reports it.
  return pipeline(response, decoder, () => undefined);
}
