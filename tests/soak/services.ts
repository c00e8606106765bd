// The publisher's site, and a search server, a web search and an LLM that all fail now and then.
import type { ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Settings } from '../../pkg/core-types';
import { type Mirror, startMirror } from '../../scripts/lib/mirror';
import { LLM_MODEL, startLlmServer } from '../support/llm-server';
import { answerSearch, type SearchBody } from '../support/provider-search';
import type { Random } from '../support/random';
import { playRoles } from '../support/scripted-llm';
import { type Fact, LONG_RUN, placesIn } from './claims';
import type { Tally } from './tally';

const FAULT_RATE = 0.1;
const CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': '*, authorization',
  'access-control-expose-headers': 'retry-after',
};

type Fault = (response: ServerResponse, reply: string, random: Random) => unknown;

const FAULTS: Record<string, Fault> = {
  'rate limit': (response) => response.writeHead(429, { 'retry-after': '1' }).end('{}'),
  'long rate limit': (response) => response.writeHead(429, { 'retry-after': '900' }).end('{}'),
  'server error': (response) => response.writeHead(500).end('<h1>Internal error</h1>'),
  'random bytes': (response, _, random) =>
    response.end(Uint8Array.from({ length: 2000 }, () => random.below(256))),
  'JSON of another shape': (response) => response.end('{"results":7,"choices":[{"message":[]}]}'),
  'half a reply': (response, reply) => response.end(reply.slice(0, reply.length / 2)),
  'dropped before the reply': (response) => response.destroy(),
  'dropped in the reply': (response, reply) =>
    response.write(reply.slice(0, reply.length / 2), () => response.destroy()),
  'no reply': () => undefined,
};

export interface Services {
  settings: Settings;
  /** The address of an article with these paragraphs. */
  article(paragraphs: string[]): string;
  close(): Promise<unknown>;
}

export async function startServices(
  facts: Fact[],
  random: Random,
  tally: Tally,
): Promise<Services> {
  const byPlace = new Map(facts.map((fact) => [fact.place, fact]));
  const factOf = (words: string): Fact | undefined => byPlace.get(placesIn(words)[0] ?? '');

  function unreliable(
    name: string,
    mayFallSilent: (body: string) => boolean,
    answer: (body: string, path: string) => string | Promise<string>,
  ): Promise<Mirror> {
    let faults = 0;
    return startMirror(async (request, response) => {
      response.setHeaders(new Map(Object.entries(CORS)));
      if (request.method === 'OPTIONS') return response.writeHead(204).end();
      // A client that is killed breaks off its request.
      const body = await text(request).catch(() => undefined);
      if (body === undefined) return;
      const reply = await answer(body, request.url ?? '');
      if (random.share() >= FAULT_RATE) return response.end(reply);
      const [kind = '', fault] =
        Object.entries(FAULTS)[faults++ % Object.keys(FAULTS).length] ?? [];
      if (kind === 'no reply' && !mayFallSilent(body)) return response.end(reply);
      tally.count(`Faults of ${name}`, kind);
      return fault?.(response, reply, random);
    });
  }

  const model = await startLlmServer({
    answer: playRoles({
      synthesise({ claim }) {
        const { place = '', evidence } = factOf(claim) ?? {};
        const verdict = evidence ? (evidence.verdict === 'TRUE' ? 'true' : 'false') : 'uncertain';
        return { verdict, quote: evidence?.text, explanation: `This is about ${place}.` };
      },
    }),
  });
  // An LLM, searching or not, is given minutes. So it is silent only in a long run, after the early kills
  // that would cut the wait short, and well before the end.
  const quiet = new Set(
    facts.length < LONG_RUN ? [] : facts.slice(facts.length * 0.4, facts.length * 0.5),
  );
  const isQuiet = (body: string): boolean => quiet.has(factOf(body)!);
  const llm = await unreliable('the LLM', isQuiet, async (body, path) => {
    const headers = { 'content-type': 'application/json' };
    return (await fetch(new URL(path, model.url), { method: 'POST', headers, body })).text();
  });
  const source = await unreliable(
    'the source',
    () => true,
    (body) => {
      const { place, evidence } = factOf(body) ?? {};
      const row = { id: place, title: 'From the archive', text: evidence?.text };
      return JSON.stringify({ results: evidence?.holder === 'source' ? [row] : [] });
    },
  );
  const web: Mirror = await unreliable('the web search', isQuiet, (body, path) => {
    tally.count('Jobs', 'web searches');
    const reply = answerSearch(`POST ${path}`, JSON.parse(body) as SearchBody, (query) => {
      const { place, evidence } = factOf(query) ?? {};
      if (evidence?.holder !== 'web') return [];
      return [{ url: `${web.url}/${place}`, title: 'From the web', text: evidence.text }];
    });
    return JSON.stringify(reply);
  });
  const site = await startMirror((request, response) => {
    const paragraphs = new URL(request.url ?? '', site.url).searchParams.getAll('p');
    const body = paragraphs.map((paragraph) => `<p>${paragraph}</p>`).join('');
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(`<!doctype html><title>Local news</title><article>${body}</article>`);
  });
  return {
    settings: {
      use_library: true,
      use_judge: true,
      sources: [
        { kind: 'json', name: 'The archive', url: source.url },
        { kind: 'anthropic-search', url: `${web.url}/v1`, key: 'soak-key', model: LLM_MODEL },
      ],
      llm: { provider: 'openai-compatible', url: `${llm.url}/v1`, model: LLM_MODEL },
      spending: {},
    },
    article: (paragraphs) =>
      `${site.url}/?${new URLSearchParams(paragraphs.map((paragraph) => ['p', paragraph]))}`,
    close: () => Promise.all([model, llm, source, web, site].map((server) => server.close())),
  };
}
