// A loopback LLM that speaks OpenAI's and Anthropic's protocols, and refuses what they refuse.
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { answerSearch, type Search, type SearchBody } from './provider-search';

export const LLM_MODEL = 'scripted-model';

export interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: boolean;
  items?: Schema;
  anyOf?: Schema[];
}

export interface Question {
  system: string;
  user: string;
  schema: Schema | undefined;
}

export interface LlmRequest {
  method: string;
  path: string;
  headers: IncomingHttpHeaders;
  body: string;
  /** Set for a chat request that was accepted. */
  question?: Question;
  /** Set for a web search that was accepted. */
  query?: string;
}

export interface LlmServerOptions {
  /** If set, every request must carry it. */
  key?: string;
  /**
   * A string is the model's text, a `Response` is sent as it is, and anything else is sent as JSON.
   * The connection test is answered without it.
   */
  answer: (question: Question) => unknown;
  /** If set, the key spans workspaces, and every request must name this one. */
  workspace?: string;
  /** What a web search finds. Without it, the account may not search. */
  search?: Search;
}

export interface LlmServer {
  /** The base address, ending in `/v1`. */
  url: string;
  /** Every request but CORS preflights. */
  requests: LlmRequest[];
  close: () => Promise<void>;
}

interface ChatBody {
  model?: string;
  system?: string;
  messages?: { role: string; content: string }[];
  max_tokens?: number;
  provider?: { require_parameters?: boolean };
  response_format?: { type: string; json_schema?: { name?: string; schema?: Schema } };
  output_config?: { format?: { schema?: Schema } };
}

const ANTHROPIC_FIELDS = ['model', 'max_tokens', 'system', 'messages', 'output_config'];
const OPENAI_FIELDS = [
  ...['model', 'messages', 'response_format', 'temperature'],
  ...['max_tokens', 'max_completion_tokens', 'provider'],
];
const SCHEMA_KEYWORDS = [
  ...['type', 'description', 'enum', 'anyOf', 'items'],
  ...['properties', 'required', 'additionalProperties'],
];

export async function startLlmServer(options: LlmServerOptions): Promise<LlmServer> {
  const requests: LlmRequest[] = [];
  const server = createServer((incoming, outgoing) => {
    const { method = '', url = '', headers } = incoming;
    outgoing.setHeader('access-control-allow-origin', '*');
    outgoing.setHeader('access-control-expose-headers', 'retry-after');
    if (method === 'OPTIONS') {
      const asked = headers['access-control-request-headers'] ?? '';
      outgoing.writeHead(204, { 'access-control-allow-headers': asked }).end();
      return;
    }
    void text(incoming)
      .then((body) => {
        const request = { method, path: url, headers, body };
        requests.push(request);
        return respond(request, options);
      })
      .catch((error: unknown) => refusal(400, `The scripted server failed: ${String(error)}`))
      .then(async (response) => {
        response.headers.forEach((value, name) => outgoing.setHeader(name, value));
        outgoing.writeHead(response.status).end(await response.text());
      });
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function respond(request: LlmRequest, options: LlmServerOptions): Promise<Response> {
  const { key, answer, workspace, search } = options;
  const { headers } = request;
  const given = headers['x-api-key'] ?? headers.authorization?.replace(/^Bearer /, '');
  // Real services echo a wrong key too.
  if (key !== undefined && given !== key) {
    return refusal(401, `Incorrect API key provided: ${String(given)}.`);
  }
  if (workspace && headers['anthropic-workspace-id'] !== workspace) {
    return refusal(400, 'anthropic-workspace-id is required for this API key.');
  }
  const route = `${request.method} ${request.path.split('?')[0]}`;
  if (route === 'GET /v1/models') {
    return Response.json({ data: [{ id: LLM_MODEL }, { id: 'text-embedding-small' }] });
  }
  const asked = request.body ? (JSON.parse(request.body) as SearchBody) : {};
  if (asked.tools ?? asked.plugins) {
    if (!search) return refusal(400, 'Web search is not enabled for this organization.');
    const reply = answerSearch(route, asked, (query) => search((request.query = query)));
    return typeof reply === 'string' ? refusal(400, reply) : Response.json(reply);
  }
  const isAnthropic = route === 'POST /v1/messages';
  if (!isAnthropic && route !== 'POST /v1/chat/completions') return refusal(404, 'No such route.');

  const body = asked as ChatBody;
  const said = (role: string) => body.messages?.find((turn) => turn.role === role)?.content ?? '';
  const question = {
    system: body.system ?? said('system'),
    user: said('user'),
    schema: body.output_config?.format?.schema ?? body.response_format?.json_schema?.schema,
  };
  const fault = requestFault(headers, body, isAnthropic) ?? schemaFault(question.schema);
  if (fault) return refusal(400, fault);
  // Most of OpenRouter's hosts list only max_tokens.
  if (body.provider?.require_parameters && 'max_completion_tokens' in body) {
    return refusal(404, 'No endpoints found that can handle the requested parameters.');
  }
  request.question = question;

  const isTest = question.schema?.required?.join() === 'ok';
  const reply = isTest ? { ok: true } : await answer(question);
  if (reply instanceof Response) return reply;
  const content = typeof reply === 'string' ? reply : JSON.stringify(reply);
  const thinking = { type: 'thinking', thinking: '{}' };
  return Response.json(
    isAnthropic
      ? {
          content: [thinking, { type: 'text', text: content }],
          stop_reason: 'end_turn',
          usage: { input_tokens: 100, output_tokens: 20 },
        }
      : {
          choices: [{ finish_reason: 'stop', message: { role: 'assistant', content } }],
          usage: { prompt_tokens: 100, completion_tokens: 20 },
        },
  );
}

function requestFault(
  headers: IncomingHttpHeaders,
  body: ChatBody,
  isAnthropic: boolean,
): string | undefined {
  const known = isAnthropic ? ANTHROPIC_FIELDS : OPENAI_FIELDS;
  const unknown = Object.keys(body).find((name) => !known.includes(name));
  if (unknown) return `Unrecognized request argument: ${unknown}`;
  if (headers['content-type'] !== 'application/json') return 'The body must be JSON.';
  if (!body.model || !body.messages?.length) return 'A model and messages are required.';
  if (!isAnthropic) return undefined;
  if (!headers['anthropic-version']) return 'The anthropic-version header is required.';
  if (headers.origin && !headers['anthropic-dangerous-direct-browser-access']) {
    return 'Browsers must set anthropic-dangerous-direct-browser-access.';
  }
  if (body.messages.some(({ role }) => role === 'system')) return 'Unexpected role "system".';
  return body.max_tokens ? undefined : 'An output cap is required.';
}

/** The wording avoids what makes the client fall back to plain JSON, so that a test fails instead. */
function schemaFault(schema: Schema | undefined): string | undefined {
  if (!schema) return undefined;
  const keyword = Object.keys(schema).find((name) => !SCHEMA_KEYWORDS.includes(name));
  if (keyword) return `The keyword "${keyword}" is not permitted.`;
  const properties = schema.properties ?? {};
  if (schema.type === 'object' && schema.additionalProperties !== false) {
    return 'Every object needs additionalProperties: false.';
  }
  const optional = Object.keys(properties).find((name) => !schema.required?.includes(name));
  if (optional) return `The property "${optional}" must be required.`;
  const parts = [...Object.values(properties), schema.items, ...(schema.anyOf ?? [])];
  return parts.map(schemaFault).find(Boolean);
}

function refusal(status: number, message: string): Response {
  return Response.json({ error: { type: 'invalid_request_error', message } }, { status });
}
