import type { JSX } from 'preact';
import type { Engine } from './use-engine';

/** It takes no key, since a public page is no place for one. */
export function Llm({ engine }: { engine: Engine }): JSX.Element {
  const { setup, changeSetup, job } = engine;
  const field = (
    name: 'url' | 'model',
    label: string,
    type: string,
    example: string,
  ): JSX.Element => (
    <label class="entry-field">
      {label}
      <input
        name={name}
        type={type}
        placeholder={example}
        defaultValue={setup.llm?.[name]}
        required
        readOnly={!!setup.llm}
      />
    </label>
  );
  return (
    <details class="fold llm">
      <summary>LLM: {setup.llm?.model ?? 'none'}</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const typed = new FormData(event.currentTarget);
          const [url, model] = [typed.get('url') as string, typed.get('model') as string];
          changeSetup({
            llm: setup.llm ? undefined : { provider: 'openai-compatible', url, model },
          });
        }}
      >
        <p class="facts">
          An OpenAI-compatible server that needs no key and allows this page, such as Ollama on your
          computer. It is sent claims and the passages found for them.
        </p>
        {field('url', 'Server address', 'url', 'http://localhost:11434/v1')}
        {field('model', 'Model name', 'text', '')}
        <button disabled={job !== undefined}>{setup.llm ? 'Do without it' : 'Use this LLM'}</button>
      </form>
    </details>
  );
}
