// Dresses the caller's functions as a JSON endpoint and an OpenAI-compatible server.
import type { LlmSettings, SourceSettings } from '../core-types';
import { type Relay, RELAY_ORIGIN, type RelayedReply } from '../runtime/relay';
import { wrongArgument } from './arguments';
import type { LlmPlugin, SourcePlugin } from './types';

type Answer = (body: unknown, signal: AbortSignal) => Promise<RelayedReply>;

interface ChatRequest {
  messages: [{ content: string }, { content: string }];
  response_format: { json_schema: { schema: object } };
  max_tokens: number;
}

export class Plugins {
  private readonly answers: Answer[] = [];

  readonly relay: Relay = async ({ path, body }, signal) =>
    (await this.answers[Number(path.split('/')[1])]?.(body, signal)) ?? { status: 404, body: {} };

  source(plugin: SourcePlugin): SourceSettings {
    const url = this.addressFor(plugin, async (body, signal) => {
      const { query, language, limit } = body as { query: string; language: string; limit: number };
      try {
        const results = await plugin.search({ query, language, limit, signal });
        if (!Array.isArray(results)) throw new Error('search() must return an array');
        // Here, so that what JSON cannot hold counts as the plug-in's error.
        return { status: 200, body: JSON.parse(JSON.stringify({ results })) as unknown };
      } catch (error) {
        return { status: 200, body: { error: messageOf(error) } };
      }
    });
    return { kind: 'json', name: plugin.name, url };
  }

  llm(plugin: LlmPlugin): LlmSettings {
    const url = this.addressFor(plugin, async (body, signal) => {
      const { messages, response_format, max_tokens } = body as ChatRequest;
      try {
        const content = await plugin.complete({
          system: messages[0].content,
          user: messages[1].content,
          schema: response_format.json_schema.schema,
          maxTokens: max_tokens,
          signal,
        });
        if (typeof content !== 'string') throw new Error('complete() must return a string');
        return { status: 200, body: { choices: [{ message: { content } }] } };
      } catch (error) {
        // Whether to try again is the plug-in's business.
        const headers = { 'x-should-retry': 'false' };
        return { status: 500, headers, body: { error: messageOf(error) } };
      }
    });
    // The engine knows a plug-in by its address, and then calls it by its model.
    return { provider: 'openai-compatible', url, model: plugin.name };
  }

  /** The engine's cache and its record of the model exam go by this address. */
  private addressFor({ name, cacheKey }: SourcePlugin | LlmPlugin, answer: Answer): string {
    if (typeof name !== 'string' || !name.trim())
      throw wrongArgument('name', 'given for each plug-in');
    const identity = cacheKey ?? crypto.getRandomValues(new Uint32Array(4)).join('-');
    return `${RELAY_ORIGIN}/${this.answers.push(answer) - 1}/key-${encodeURIComponent(identity)}`;
  }
}

function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)) || 'no reason given';
}
