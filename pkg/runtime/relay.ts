// To the engine a plug-in is one more remote service, so it is told only what the privacy gate let
// out, and its citations are audited. Its requests are answered by the host, not by the network.
import type { Caller } from './rpc';

/** No name under `.invalid` ever resolves. `src/llm/connection.rs` knows a plug-in by this one. */
export const RELAY_ORIGIN = 'https://plug-in.invalid';

export interface RelayedRequest {
  path: string;
  body: unknown;
}

export interface RelayedReply {
  status: number;
  headers?: Record<string, string>;
  body: unknown;
}

export type Relay = (request: RelayedRequest, signal: AbortSignal) => Promise<RelayedReply>;

/** Replaces this worker's `fetch`. A link in a text is a GET, and so never reaches a plug-in. */
export function relayFetch(host: Caller): void {
  const fetchFromNetwork = fetch;
  globalThis.fetch = async (request, options) => {
    const isRelayed = request instanceof Request && request.url.startsWith(`${RELAY_ORIGIN}/`);
    if (!isRelayed || request.method !== 'POST') return fetchFromNetwork(request, options);
    const asked: RelayedRequest = {
      path: new URL(request.url).pathname,
      body: await request.json(),
    };
    const reply = await host.call('relay', asked, { signal: request.signal });
    const { body, ...head } = reply as RelayedReply;
    return Response.json(body, head);
  };
}
