// The web search of Anthropic, OpenAI and OpenRouter, each giving no more of a page than it does.

export interface WebPage {
  url: string;
  title: string;
  text: string;
  /** The provider's own fetch is turned away. */
  isWalled?: boolean;
}

/** `undefined` has the model answer from memory. */
export type Search = (query: string) => WebPage[] | undefined;

/** What the model says in every reply, which must never become evidence. */
export const MODEL_PROSE = 'As far as I remember, all of that is perfectly correct.';

export interface SearchBody {
  input?: string;
  messages?: { role: string; content: string }[];
  tools?: { type: string; name?: string; max_uses?: number; max_content_tokens?: number }[];
  plugins?: { engine?: string; max_results?: number }[];
  include?: string[];
}

interface Dialect {
  fields: string;
  reply: (body: SearchBody, pages?: WebPage[]) => object | string;
}

const ANTHROPIC_TOOLS = ['web_search_20250305', 'web_fetch_20250910'];

/** The reply's body, or why the request is refused. */
export function answerSearch(route: string, body: SearchBody, search: Search): object | string {
  const dialect = DIALECTS[route];
  if (!dialect) return 'This route takes no tools.';
  const unknown = Object.keys(body).find((name) => !dialect.fields.split(' ').includes(name));
  if (unknown) return `Unrecognized request argument: ${unknown}`;
  const query = body.input ?? body.messages?.find(({ role }) => role === 'user')?.content;
  return query ? dialect.reply(body, search(query)) : 'A message is required.';
}

const DIALECTS: Record<string, Dialect> = {
  'POST /v1/messages': { fields: 'model max_tokens system messages tools', reply: anthropic },
  'POST /v1/responses': {
    fields:
      'model instructions input store max_output_tokens max_tool_calls tool_choice tools include',
    reply: openai,
  },
  'POST /v1/chat/completions': { fields: 'model max_tokens messages plugins', reply: openrouter },
};

function anthropic({ tools = [] }: SearchBody, pages?: WebPage[]) {
  if (tools.some(({ type }) => !ANTHROPIC_TOOLS.includes(type))) return 'Unknown tool type.';
  const fetcher = tools.find(({ name }) => name === 'web_fetch');
  const results = pages?.map(({ url, title }) => ({ url, title, encrypted_content: 'EqgfCio' }));
  const fetches = (pages ?? []).slice(0, fetcher?.max_uses ?? 0).map((page) => {
    const source = {
      type: 'text',
      data: page.text.slice(0, 4 * (fetcher?.max_content_tokens ?? Infinity)),
    };
    const content = page.isWalled
      ? { type: 'web_fetch_tool_error', error_code: 'url_not_accessible' }
      : { type: 'web_fetch_result', url: page.url, content: { type: 'document', source } };
    return { type: 'web_fetch_tool_result', content };
  });
  const citations = pages?.map(({ url, title, text }) => {
    return { type: 'web_search_result_location', url, title, cited_text: text.slice(0, 150) };
  });
  return {
    content: [
      ...(results ? [{ type: 'web_search_tool_result', content: results }] : []),
      ...fetches,
      { type: 'text', text: MODEL_PROSE, citations },
    ],
    stop_reason: 'end_turn',
    usage: { input_tokens: 5000, output_tokens: 60 },
  };
}

function openai({ include = [] }: SearchBody, pages?: WebPage[]) {
  const sources = include.includes('web_search_call.action.sources')
    ? pages?.map(({ url }) => ({ type: 'url', url }))
    : undefined;
  const call = {
    type: 'web_search_call',
    status: 'completed',
    action: { type: 'search', sources },
  };
  const message = { type: 'message', content: [{ type: 'output_text', text: MODEL_PROSE }] };
  return { output: pages ? [call, message] : [message], error: null };
}

function openrouter({ plugins = [] }: SearchBody, pages: WebPage[] = []) {
  const { engine, max_results } = plugins[0] ?? {};
  const annotations = pages.slice(0, max_results).map(({ url, title, text }) => {
    const content = engine === 'exa' ? text.slice(0, 2000) : undefined;
    return { type: 'url_citation', url_citation: { url, title, content } };
  });
  return { choices: [{ finish_reason: 'stop', message: { content: MODEL_PROSE, annotations } }] };
}
