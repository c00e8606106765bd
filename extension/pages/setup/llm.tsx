import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Failure, LlmSettings, ProviderInfo } from '../../../pkg/core-types';
import { toFailure } from '../../../pkg/failure';
import { callEngine } from '../../shared/engine';
import { Field, ServerFailure } from './controls';
import { useHeldKey } from './use-held-key';

interface Props {
  providers: ProviderInfo[];
  llm: LlmSettings | undefined;
  savedKey: string | undefined;
  onChange: (llm: LlmSettings | undefined) => void;
  onConnected: () => void;
}

export function Llm({ providers, llm, savedKey, onChange, onConnected }: Props): JSX.Element {
  const chosen = providers.find(({ provider }) => provider === llm?.provider);
  // Nothing carries over, least of all the key. It is there again on the way back.
  const typed = useRef(new Map<string, LlmSettings>());
  const choose = (value: string): void => {
    const provider = providers.find(({ provider }) => provider === value)?.provider;
    if (llm) typed.current.set(llm.provider, llm);
    onChange(provider && (typed.current.get(provider) ?? { provider, model: '' }));
  };
  return (
    <>
      <label class="field">
        Provider
        <select value={llm?.provider ?? ''} onChange={(event) => choose(event.currentTarget.value)}>
          <option value="">None: on-device models only</option>
          {providers.map(({ provider, name }) => (
            <option value={provider}>{name}</option>
          ))}
        </select>
      </label>
      {llm && chosen && (
        <Account
          key={llm.provider}
          {...{ provider: chosen, llm, savedKey, onChange, onConnected }}
        />
      )}
    </>
  );
}

type AccountProps = Pick<Props, 'savedKey' | 'onChange' | 'onConnected'> & {
  provider: ProviderInfo;
  llm: LlmSettings;
};

function Account({ provider, llm, savedKey, onChange, onConnected }: AccountProps): JSX.Element {
  const [models, setModels] = useState<string[]>([]);
  const [outcome, setOutcome] = useState<{
    note?: string;
    failure?: Failure;
    again?: () => void;
  }>();
  const running = useRef<AbortController>();

  function attempt(work: (signal: AbortSignal) => Promise<string>): void {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    setOutcome({ note: 'Asking the provider…' });
    work(signal).then(
      (note) => setOutcome({ note }),
      (error: unknown) =>
        signal.aborted || setOutcome({ failure: toFailure(error), again: () => attempt(work) }),
    );
  }
  async function listModels(signal: AbortSignal): Promise<string> {
    const names = await callEngine('list_llm_models', llm, { signal });
    setModels(names);
    return names.length > 0 ? 'Choose a model from the list.' : 'It lists none: type the name.';
  }
  async function test(signal: AbortSignal): Promise<string> {
    await callEngine('test_llm', llm, { signal });
    onConnected();
    return `Connected: ${llm.model} answered.`;
  }
  function edit(change: Partial<LlmSettings>): void {
    running.current?.abort();
    setOutcome(undefined);
    onChange({ ...llm, ...change });
  }

  const heldKey = useHeldKey({
    url: llm.url,
    secrets: { key: llm.key },
    isSaved: () => llm.key === savedKey,
    onRestore: edit,
  });
  const isHosted = !!provider.url && provider.needs_key;
  const address = (
    <Field
      name="Address"
      type="url"
      value={llm.url}
      placeholder={provider.url ?? 'https://llm.example.org/v1'}
      required={!provider.url}
      hint={isHosted ? 'A proxy of yours, to call in place of the service.' : undefined}
      onInput={(url) => edit({ url, ...heldKey.moveTo(url) })}
    />
  );
  return (
    <>
      {!isHosted && address}
      {!isHosted && heldKey.note}
      <Field
        name={provider.needs_key ? 'Key' : 'Key, if the server needs one'}
        type="password"
        value={llm.key}
        required={provider.needs_key}
        onInput={(key) => edit({ key })}
      />
      {models.length > 0 ? (
        <label class="field">
          Model
          <select
            required
            value={llm.model}
            onChange={({ currentTarget }) => edit({ model: currentTarget.value })}
          >
            {[...new Set([llm.model, ...models].sort())].map((name) => (
              <option key={name} value={name}>
                {name || 'Choose…'}
              </option>
            ))}
          </select>
        </label>
      ) : (
        <Field
          name="Model"
          type="text"
          value={llm.model}
          required
          onInput={(model) => edit({ model: model ?? '' })}
        />
      )}
      {isHosted && (
        <details>
          <summary>{llm.provider === 'anthropic' ? 'Proxy and workspace' : 'Proxy'}</summary>
          <div class="fields">
            {address}
            {heldKey.note}
            {llm.provider === 'anthropic' && (
              <Field
                name="Workspace id"
                type="text"
                value={llm.workspace}
                hint="For a key that spans several."
                onInput={(workspace) => edit({ workspace })}
              />
            )}
          </div>
        </details>
      )}
      <div class="actions">
        <button type="button" onClick={() => attempt(listModels)}>
          Fetch the model list
        </button>
        <button type="button" disabled={!llm.model} onClick={() => attempt(test)}>
          Test connection
        </button>
        <span class="hint" role="status">
          {outcome?.note}
        </span>
      </div>
      {outcome?.failure && (
        <ServerFailure
          failure={outcome.failure}
          address={llm.url ?? provider.url ?? undefined}
          onAllowed={() => outcome.again?.()}
        />
      )}
    </>
  );
}
